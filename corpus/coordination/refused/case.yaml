about: Settings the server would clamp, unknown keys and the root node of Ptah's locks are refused.
answers:
  written_from:
    - Offline coordination declarations
    - Offline schema rendering
steps:
  - run: schema render --dialect ydb --server-version 26.2 --schema-file too-eager.yaml
    refused: [self_check_period]
  - run: schema render --dialect ydb --server-version 26.2 --schema-file short-grace.yaml
    refused: [session_grace_period]
  - run: schema render --dialect ydb --server-version 26.2 --schema-file unknown-key.yaml
    refused: [heartbeat]
  - run: schema render --dialect ydb --server-version 26.2 --schema-file reserved.yaml
    refused: [ptah_locks]
  - run: schema render --dialect ydb --server-version 26.2 --schema-file elsewhere.yaml
    statements: |
      CREATE COORDINATION NODE `jobs/ptah_locks`;
