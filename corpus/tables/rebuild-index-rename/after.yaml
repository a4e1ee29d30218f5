tables:
  shops:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      city: {type: Utf8}
      staff: {type: Int64}
    indexes:
      by_city: {fields: [city], auto_partitioning_min_partitions_count: 4}
