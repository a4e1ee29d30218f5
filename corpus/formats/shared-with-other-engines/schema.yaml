tables:
  sessions:
    columns:
      id:
        type: BIGINT
        primary: true
        platform:
          ydb: {type: Uint64}
          mysql: {type: BIGINT UNSIGNED, charset: latin1}
      created_at: {type: Timestamp}
    platform:
      cockroachdb:
        ttl_expiration_expression: created_at
        ttl_job_cron: "@daily"
      spanner:
        row_deletion_column: created_at
        row_deletion_interval: 30 days
  visits:
    columns:
      id: {type: Uint64, primary: true}
      seen_at: {type: Timestamp}
    platform:
      spanner: {row_deletion_column: seen_at, row_deletion_interval: 30 days}
      ydb: {row_deletion_column: seen_at, row_deletion_interval: PT12H}
