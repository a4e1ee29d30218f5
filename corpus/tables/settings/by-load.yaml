tables:
  visits:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      seen: {type: Timestamp}
    auto_partitioning_by_load: ENABLED
    platform: {ydb: {row_deletion_column: seen, row_deletion_interval: P2D}}
