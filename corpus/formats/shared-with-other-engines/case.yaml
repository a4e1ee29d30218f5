about: The groups of CockroachDB and Spanner neither become a TTL nor fail a render, and YDB's own apply.
answers:
  written_from:
    - Offline row-table declarations
    - Native row-table creation
steps:
  - run: schema render --dialect ydb --server-version 26.2 --schema-file schema.yaml
    statements: |
      CREATE TABLE `sessions` (
          `id` Uint64 NOT NULL,
          `created_at` Timestamp,
          PRIMARY KEY (`id`)
      );
      CREATE TABLE `visits` (
          `id` Uint64 NOT NULL,
          `seen_at` Timestamp,
          PRIMARY KEY (`id`)
      ) WITH (TTL = Interval("PT12H") ON `seen_at`);
