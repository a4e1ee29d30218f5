topics:
  clicks:
    schema: case_dir
    min_active_partitions: 1
