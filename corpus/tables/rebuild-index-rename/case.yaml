about: A rebuild renames an index and changes one of its settings, and keeps the one that is left out. The way back restores both.
answers:
  written_from:
    - Native table rebuild
steps:
  - run: schema diff --dev-url ydb://localhost/local --server-version 26.2 --from before.yaml --to after.yaml --allow-table-rebuild
    statements: |
      CREATE TABLE `case_dir/__ptah_rebuild_shops` (
          `id` Uint64 NOT NULL,
          `city` Utf8,
          `staff` Int64,
          PRIMARY KEY (`id`),
          INDEX `by_city` GLOBAL SYNC ON (`city`)
      ) WITH (AUTO_PARTITIONING_BY_SIZE = ENABLED, AUTO_PARTITIONING_PARTITION_SIZE_MB = 2048, AUTO_PARTITIONING_BY_LOAD = DISABLED, AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 1, KEY_BLOOM_FILTER = DISABLED);
      ALTER TABLE `case_dir/__ptah_rebuild_shops` ALTER INDEX `by_city` SET (AUTO_PARTITIONING_BY_SIZE = ENABLED, AUTO_PARTITIONING_PARTITION_SIZE_MB = 2048, AUTO_PARTITIONING_BY_LOAD = ENABLED, AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 4);
      ALTER TABLE `case_dir/shops` RENAME TO `case_dir/__ptah_replaced_shops`;
      ALTER TABLE `case_dir/__ptah_rebuild_shops` RENAME TO `case_dir/shops`;
      DROP TABLE `case_dir/__ptah_replaced_shops`;
  - run: schema diff --dev-url ydb://localhost/local --server-version 26.2 --from after.yaml --to before.yaml --allow-table-rebuild
    statements: |
      CREATE TABLE `case_dir/__ptah_rebuild_shops` (
          `id` Uint64 NOT NULL,
          `city` Utf8,
          `staff` Int32,
          PRIMARY KEY (`id`),
          INDEX `by_town` GLOBAL SYNC ON (`city`)
      ) WITH (AUTO_PARTITIONING_BY_SIZE = ENABLED, AUTO_PARTITIONING_PARTITION_SIZE_MB = 2048, AUTO_PARTITIONING_BY_LOAD = DISABLED, AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 1, KEY_BLOOM_FILTER = DISABLED);
      ALTER TABLE `case_dir/__ptah_rebuild_shops` ALTER INDEX `by_town` SET (AUTO_PARTITIONING_BY_SIZE = ENABLED, AUTO_PARTITIONING_PARTITION_SIZE_MB = 2048, AUTO_PARTITIONING_BY_LOAD = ENABLED, AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 2);
      ALTER TABLE `case_dir/shops` RENAME TO `case_dir/__ptah_replaced_shops`;
      ALTER TABLE `case_dir/__ptah_rebuild_shops` RENAME TO `case_dir/shops`;
      DROP TABLE `case_dir/__ptah_replaced_shops`;
