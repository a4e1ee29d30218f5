# Rows move to object storage after a week, and are deleted after 90 days.
# The external data source has to exist already.
tables:
  metrics:
    primary_key: [at, series]
    columns:
      at: {type: Timestamp}
      series: {type: Uint64}
      reading: {type: Double}
    column_store:
      partitions: 2
      ttl:
        column: at
        tiers:
          - {interval: P7D, external_source: /local/.storage/cold}
          - {interval: P90D}
