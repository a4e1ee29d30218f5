# The table starts with 4 partitions, splits further under load, and forgets a session after a day.
tables:
  sessions:
    columns:
      id: {type: Uint64, primary: true}
      seen_at: {type: Timestamp, not_null: true}
    uniform_partitions: 4
    auto_partitioning_by_load: ENABLED
    auto_partitioning_max_partitions_count: 32
    platform:
      ydb: {row_deletion_column: seen_at, row_deletion_interval: P1D}
