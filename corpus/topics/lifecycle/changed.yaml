topics:
  clicks:
    schema: case_dir
    min_active_partitions: 2
    retention_period: PT50H
    consumers:
      reports: {}
      alerts: {}
