about: A line's default flags have secrets from 25.4 on, and no external objects, pools or streaming queries.
answers:
  written_from:
    - Secrets
    - Offline schema rendering
    - Offline capabilities
steps:
  - run: schema render --dialect ydb --server-version 25.4 --schema-file secret.yaml
    statements: |
      CREATE SECRET `app/pg_password` WITH (value = $PTAH_SECRET_PG_PASSWORD);
  - run: schema render --dialect ydb --server-version 25.3 --schema-file secret.yaml
    refused: [pg_password, secrets]
  - run: schema render --dialect ydb --schema-file source.yaml
    refused: [bucket, external_data_sources]
  - run: schema render --dialect ydb --schema-file pool.yaml
    refused: [reporting, resource_pools]
  - run: schema render --dialect ydb --schema-file query.yaml
    refused: [copy_events, streaming_queries]
