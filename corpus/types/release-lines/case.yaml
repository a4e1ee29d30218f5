about: SQL time types are wide where the line has wide types; 25.1 refuses the types it lacks.
answers:
  written_from:
    - Common column semantics
    - Offline capabilities
steps:
  - run: schema render --dialect ydb --server-version 26.2 --schema-file times.yaml
    statements: |
      CREATE TABLE `times` (
          `id` Uint64 NOT NULL,
          `day` Date32,
          `moment` Timestamp64,
          `zoned` Timestamp64,
          `span` Interval64,
          `narrow` Timestamp,
          PRIMARY KEY (`id`)
      );
  - run: schema render --dialect ydb --server-version 25.1 --schema-file times.yaml
    statements: |
      CREATE TABLE `times` (
          `id` Uint64 NOT NULL,
          `day` Date,
          `moment` Timestamp,
          `zoned` Timestamp,
          `span` Interval,
          `narrow` Timestamp,
          PRIMARY KEY (`id`)
      );
  - run: schema validate --dialect ydb --server-version 25.1 --schema-file wide.yaml
    refused: [founded]
  - run: schema validate --dialect ydb --server-version 25.1 --schema-file decimal.yaml
    refused: [amount]
  - run: schema validate --dialect ydb --server-version 25.2 --schema-file decimal.yaml
    statements: ""
