tables:
  visits:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      seen: {type: Timestamp}
    uniform_partitions: 3
    read_replicas_settings: ANY_AZ:1
    platform: {ydb: {row_deletion_column: seen, row_deletion_interval: P2D}}
