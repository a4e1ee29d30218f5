about: A node takes the path of a table only after that table is dropped.
answers:
  written_from:
    - Native coordination planning and execution
    - Native table removal
database: true
steps:
  - run: schema apply --schema-file table.yaml --auto-approve
    statements: |
      CREATE TABLE `case_dir/leader` (
          `id` Uint64 NOT NULL,
          PRIMARY KEY (`id`)
      );
  - run: schema apply --schema-file node.yaml --auto-approve
    statements: |
      DROP TABLE `case_dir/leader`;
      CREATE COORDINATION NODE `case_dir/leader`;
  - run: schema apply --schema-file table.yaml --auto-approve
    statements: |
      DROP COORDINATION NODE `case_dir/leader`;
      CREATE TABLE `case_dir/leader` (
          `id` Uint64 NOT NULL,
          PRIMARY KEY (`id`)
      );
