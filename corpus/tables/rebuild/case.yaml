about: A new type takes a new table, which keeps the settings that the old one held. The copy between them is not a listed statement.
answers:
  written_from:
    - Native table rebuild
steps:
  - run: schema diff --dev-url ydb://localhost/local --server-version 26.2 --from narrow.yaml --to wide.yaml --allow-table-rebuild
    statements: |
      CREATE TABLE `case_dir/__ptah_rebuild_counts` (
          `id` Uint64 NOT NULL,
          `total` Int64,
          PRIMARY KEY (`id`)
      ) WITH (AUTO_PARTITIONING_BY_SIZE = ENABLED, AUTO_PARTITIONING_PARTITION_SIZE_MB = 2048, AUTO_PARTITIONING_BY_LOAD = DISABLED, AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 5, KEY_BLOOM_FILTER = DISABLED);
      ALTER TABLE `case_dir/counts` RENAME TO `case_dir/__ptah_replaced_counts`;
      ALTER TABLE `case_dir/__ptah_rebuild_counts` RENAME TO `case_dir/counts`;
      DROP TABLE `case_dir/__ptah_replaced_counts`;
