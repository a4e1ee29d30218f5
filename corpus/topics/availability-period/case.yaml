about: A consumer's availability period needs 25.4.
answers:
  written_from:
    - Topics
    - Offline capabilities
steps:
  - run: schema render --dialect ydb --server-version 25.4 --schema-file schema.yaml
    statements: |
      CREATE TOPIC `clicks` (CONSUMER `reports` WITH (availability_period = Interval('P3D')));
  - run: schema render --dialect ydb --server-version 25.3 --schema-file schema.yaml
    refused: [availability_period]
