# A TTL that moves rows is removed before the new one is set.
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
          - {interval: P14D, external_source: /local/.storage/cold}
          - {interval: P90D}
