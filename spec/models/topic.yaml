record: Topic
about: A standalone topic and its consumers.
noun: topic
display_name: YDB topics
placement: path
requires: topics
sources: {yaml: topics, go: "ptah:schema:topic", yql: TOPIC}
scope: {selector: topic, grant: TOPIC, header: topic}
settings:
  min_active_partitions:
    type: count
    min: 1
    default: 1
    alter: grow-only
    native: partitioning_settings.min_active_partitions
  max_active_partitions:
    type: count
    min: 1
    default_from: min_active_partitions
    group: auto_partitioning
    native: partitioning_settings.max_active_partitions
  auto_partitioning_strategy:
    type: choice
    record: PartitioningStrategy
    values:
      disabled: AUTO_PARTITIONING_STRATEGY_DISABLED
      scale_up: AUTO_PARTITIONING_STRATEGY_SCALE_UP
      scale_up_and_down: AUTO_PARTITIONING_STRATEGY_SCALE_UP_AND_DOWN
      paused: AUTO_PARTITIONING_STRATEGY_PAUSED
    default: disabled
    native: partitioning_settings.auto_partitioning_settings.strategy
  auto_partitioning_up_utilization_percent:
    type: count
    min: 1
    max: 100
    default: 90
    group: auto_partitioning
    native: partitioning_settings.auto_partitioning_settings.partition_write_speed.up_utilization_percent
  auto_partitioning_down_utilization_percent:
    type: count
    min: 1
    max: 100
    default: 30
    group: auto_partitioning
    native: partitioning_settings.auto_partitioning_settings.partition_write_speed.down_utilization_percent
  auto_partitioning_stabilization_window:
    type: duration
    min: PT1S
    default: PT5M
    group: auto_partitioning
    native: partitioning_settings.auto_partitioning_settings.partition_write_speed.stabilization_window
  retention_period:
    type: duration
    min: PT1S
    default: P1D
    native: retention_period
  partition_write_speed_bytes_per_second:
    type: count
    min: 1
    default: 1048576
    native: partition_write_speed_bytes_per_second
  partition_write_burst_bytes:
    type: count
    min: 1
    default_from: partition_write_speed_bytes_per_second
    native: partition_write_burst_bytes
  supported_codecs:
    type: choices
    record: TopicCodec
    values: {raw: 1, gzip: 2, lzop: 3, zstd: 4, custom: 10000}
    native: supported_codecs.codecs
  consumers:
    type: records
    of: consumer
    native: consumers
  access:
    type: record
    of: access
    observed_only: true
  unstated:
    type: texts
    observed_only: true
    reports_loss: true
    about: What it holds that no declaration states, each as a clause.
counts:
  topics: {help: Standalone topics}
  topic_consumers: {help: Consumers of standalone topics, per: consumers}
sample:
  declared: {retention_period: PT36H, consumers: {billing: {important: true}}}
  changed: {retention_period: P2D}
predecessors:
  - {representation: desired, digest: 939c4f137bcbb0e2a023b3e77eccc26f1d66ed29d8ce3158d609435d39817d93}
  - {representation: observed, digest: 2cb8fd84b712c27904976eb2e6c4f6844a32ab1f27d914cb2fa225686fdb1b00}
