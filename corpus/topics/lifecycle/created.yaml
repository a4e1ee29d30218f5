topics:
  clicks:
    schema: case_dir
    min_active_partitions: 2
    consumers:
      reports: {important: true}
      archive: {}
