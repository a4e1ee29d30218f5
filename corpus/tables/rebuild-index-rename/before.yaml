tables:
  shops:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      city: {type: Utf8}
      staff: {type: Int32}
    indexes:
      by_town: {fields: [city], auto_partitioning_min_partitions_count: 2, auto_partitioning_by_load: ENABLED}
