about: A table is created, gains and loses a column, refuses what YDB cannot do in place, and is dropped.
answers:
  written_from:
    - Column addition and removal
    - Native table removal
    - Text units
database: true
steps:
  - run: schema apply --schema-file created.yaml --auto-approve
    statements: |
      CREATE TABLE `case_dir/books` (
          `id` Uint64 NOT NULL,
          `title` Utf8 NOT NULL,
          `shelf` Utf8,
          PRIMARY KEY (`id`)
      );
  - run: schema apply --schema-file changed.yaml --auto-approve
    statements: |
      ALTER TABLE `case_dir/books` ADD COLUMN `year` Int32;
      ALTER TABLE `case_dir/books` DROP COLUMN `shelf`;
  - run: schema apply --schema-file required.yaml --auto-approve
    refused: [isbn]
  - run: schema apply --schema-file retyped.yaml --auto-approve
    refused: [year]
  - run: schema apply --schema-file changed.yaml --dry-run
    statements: ""
  - run: schema apply --schema-file empty.yaml --auto-approve
    statements: |
      DROP TABLE `case_dir/books`;
