about: A key keeps its stated order, or else that of the columns, and its columns are NOT NULL.
answers:
  written_from:
    - Native row-table creation
    - Offline schema validation
steps:
  - run: schema render --dialect ydb --server-version 26.2 --schema-file ordered.yaml
    statements: |
      CREATE TABLE `seats` (
          `seat` Uint16 NOT NULL,
          `hall` Utf8 NOT NULL,
          `taken` Bool NOT NULL,
          PRIMARY KEY (`hall`, `seat`)
      );
  - run: schema render --dialect ydb --server-version 26.2 --schema-file marked.yaml
    statements: |
      CREATE TABLE `seats` (
          `seat` Uint16 NOT NULL,
          `hall` Utf8 NOT NULL,
          PRIMARY KEY (`seat`, `hall`)
      );
  - run: schema validate --dialect ydb --server-version 26.2 --schema-file keyless.yaml
    refused: [seats, key]
  - run: schema validate --dialect ydb --server-version 26.2 --schema-file unknown.yaml
    refused: [balcony]
