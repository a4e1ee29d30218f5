about: An index keeps its data under a new name, and takes its new settings after the rename.
answers:
  written_from:
    - Index alteration
    - Index settings from a source
database: true
steps:
  - run: schema apply --schema-file created.yaml --auto-approve
    statements: |
      CREATE TABLE `case_dir/shops` (
          `id` Uint64 NOT NULL,
          `city` Utf8,
          PRIMARY KEY (`id`),
          INDEX `by_town` GLOBAL SYNC ON (`city`)
      );
  - run: schema apply --schema-file renamed.yaml --auto-approve
    statements: |
      ALTER TABLE `case_dir/shops` RENAME INDEX `by_town` TO `by_city`;
      ALTER TABLE `case_dir/shops` ALTER INDEX `by_city` SET (AUTO_PARTITIONING_BY_SIZE = ENABLED, AUTO_PARTITIONING_PARTITION_SIZE_MB = 2048, AUTO_PARTITIONING_BY_LOAD = DISABLED, AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 2);
