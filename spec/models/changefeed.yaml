record: Changefeed
about: A stream of one row table's changes, with the topic that keeps it.
noun: changefeed
placement: part
settings:
  name:
    type: text
    required: true
    native: name
  mode:
    type: choice
    record: FeedMode
    values:
      keys_only: MODE_KEYS_ONLY
      updates: MODE_UPDATES
      new_image: MODE_NEW_IMAGE
      old_image: MODE_OLD_IMAGE
      new_and_old_images: MODE_NEW_AND_OLD_IMAGES
    required: true
    group: stream
    native: mode
  format:
    type: choice
    record: FeedFormat
    values: {json: FORMAT_JSON, debezium_json: FORMAT_DEBEZIUM_JSON}
    required: true
    group: stream
    native: format
  virtual_timestamps:
    type: boolean
    default: false
    group: stream
    native: virtual_timestamps
  resolved_timestamps:
    type: duration
    min: PT1S
    group: stream
    native: resolved_timestamps_interval
  retention_period:
    type: duration
    min: PT1S
    default: P1D
  initial_scan:
    type: boolean
    default: false
    group: stream
  user_sids:
    type: boolean
    default: false
    requires: changefeed_user_sids
    group: stream
    native: user_sids
  schema_changes:
    type: boolean
    default: false
    requires: changefeed_schema_changes
    group: stream
    native: schema_changes
  topic_auto_partitioning:
    type: boolean
    default: false
    requires: changefeed_topic_auto_partitioning
    group: stream
  topic_min_active_partitions:
    type: count
    min: 1
    about: Left out, the topic starts with as many partitions as the table has.
  consumers:
    type: records
    of: consumer
  disabled:
    type: boolean
    default: false
    group: stream
    about: No statement disables a changefeed; stating it keeps one that YDB holds disabled.
  replica:
    type: text
    observed_only: true
    about: The absolute path of the replica table, for a stream that an async replication owns.
