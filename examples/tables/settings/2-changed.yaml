# A setting that is left out stays as the table holds it, so the load setting and the maximum remain.
tables:
  sessions:
    columns:
      id: {type: Uint64, primary: true}
      seen_at: {type: Timestamp, not_null: true}
    auto_partitioning_partition_size_mb: 512
    read_replicas_settings: PER_AZ:1
    key_bloom_filter: ENABLED
    platform:
      ydb: {row_deletion_column: seen_at, row_deletion_interval: PT12H}
