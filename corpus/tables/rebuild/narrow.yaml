tables:
  counts:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      total: {type: Int32}
    auto_partitioning_min_partitions_count: 5
