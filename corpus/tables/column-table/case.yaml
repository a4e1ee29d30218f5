about: A column table is created with its local index and renames it, but keeps its shard count.
answers:
  written_from:
    - Column tables
database: true
since: "26.2"
steps:
  - run: schema apply --schema-file created.yaml --auto-approve
    statements: |
      CREATE TABLE `case_dir/log` (
          `id` Uint64 NOT NULL,
          `line` Utf8,
          PRIMARY KEY (`id`),
          INDEX `seen` LOCAL USING bloom_filter ON (`line`) WITH (false_positive_probability = 0.1)
      ) PARTITION BY HASH (`id`) WITH (STORE = COLUMN, AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 2);
  - run: schema apply --schema-file renamed.yaml --auto-approve
    statements: |
      ALTER TABLE `case_dir/log` RENAME INDEX `seen` TO `by_line`;
  - run: schema apply --schema-file resharded.yaml --allow-table-rebuild --auto-approve
    refused: [log, data migration]
