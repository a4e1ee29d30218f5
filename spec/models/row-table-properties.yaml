record: RowTableProperties
about: The settings of a row table that Ptah's common table has no place for.
noun: table settings
display_name: YDB table settings
placement: facet
owner: table
settings:
  # A cluster's profile gives new tables settings of its own, so an omitted one is left as held.
  auto_partitioning_by_size:
    type: switch
    default: ENABLED
    omitted: keep
    group: partitioning
    native: partitioning_settings.partitioning_by_size
  auto_partitioning_partition_size_mb:
    type: count
    min: 1
    default: 2048
    omitted: keep
    group: partitioning
    native: partitioning_settings.partition_size_mb
  auto_partitioning_by_load:
    type: switch
    default: DISABLED
    omitted: keep
    group: partitioning
    native: partitioning_settings.partitioning_by_load
  auto_partitioning_min_partitions_count:
    type: count
    min: 1
    default: 1
    omitted: keep
    group: partitioning
    native: partitioning_settings.min_partitions_count
  auto_partitioning_max_partitions_count:
    type: count
    min: 1
    omitted: keep
    group: partitioning
    native: partitioning_settings.max_partitions_count
  read_replicas_settings:
    type: replicas
    default: PER_AZ:0
    omitted: keep
    group: replicas
    native: read_replicas_settings
  key_bloom_filter:
    type: switch
    default: DISABLED
    omitted: keep
    group: filter
    native: key_bloom_filter
  # YDB takes a starting layout only when it creates a table, and describes none.
  uniform_partitions:
    type: count
    min: 1
    group: layout
  partition_at_keys:
    type: split_points
    group: layout
  row_deletion_column:
    type: text
    group: ttl
    native:
      - ttl_settings.date_type_column.column_name
      - ttl_settings.value_since_unix_epoch.column_name
  row_deletion_interval:
    type: duration
    min: PT0S
    group: ttl
    native:
      - ttl_settings.date_type_column.expire_after_seconds
      - ttl_settings.value_since_unix_epoch.expire_after_seconds
  row_deletion_unit:
    type: choice
    record: EpochUnit
    values:
      seconds: UNIT_SECONDS
      milliseconds: UNIT_MILLISECONDS
      microseconds: UNIT_MICROSECONDS
      nanoseconds: UNIT_NANOSECONDS
    group: ttl
    native: ttl_settings.value_since_unix_epoch.column_unit
  row_deletion_run_interval:
    type: duration
    min: PT1S
    observed_only: true
    about: YQL cannot state it, and setting a TTL by YQL resets it.
    native: ttl_settings.run_interval_seconds
  attributes:
    type: records
    of: attribute
    observed_only: true
  held_columns:
    type: texts
    observed_only: true
    omitted: keep
    about: Every column that was read. Ptah hides those that a run excludes.
  held_indexes:
    type: texts
    observed_only: true
    omitted: keep
    about: The same for its indexes.
  fingerprint:
    type: text
    observed_only: true
    about: A digest of the whole table as it was read, by which a stale plan is told.
  unstated:
    type: texts
    observed_only: true
    reports_loss: true
    about: What it holds that no declaration states, each as a clause.
counts:
  ydb_ttl_tables: {help: Tables with a captured YDB TTL, per: row_deletion_column}
  ydb_table_partitioning:
    help: YDB row tables stating partitioning, read replicas or a key bloom filter
    per: rule
predecessors:
  - {representation: desired, digest: 6360e79d5b65b9e3a4f404e72eb53a76bb8692d6f1b8dc6830b80f550217d403}
  - {representation: observed, digest: 7b9835c6f9a8295e844a0dc9d95693429991beb5782a7eb0bd8e50f7daad7928}
