about: Indexes are created with their table, dropped before their column, added after it, and rebuilt to change kind.
answers:
  written_from:
    - Native row-table creation
    - Index alteration
    - Column addition and removal
database: true
steps:
  - run: schema apply --schema-file created.yaml --auto-approve
    statements: |
      CREATE TABLE `case_dir/books` (
          `id` Uint64 NOT NULL,
          `title` Utf8 NOT NULL,
          `shelf` Utf8,
          PRIMARY KEY (`id`),
          INDEX `by_shelf` GLOBAL SYNC ON (`shelf`) COVER (`title`),
          INDEX `one_title` GLOBAL UNIQUE SYNC ON (`title`)
      );
  - run: schema apply --schema-file moved.yaml --auto-approve
    statements: |
      ALTER TABLE `case_dir/books` DROP INDEX `by_shelf`;
      ALTER TABLE `case_dir/books` ADD COLUMN `year` Int32;
      ALTER TABLE `case_dir/books` ADD INDEX `by_year` GLOBAL ASYNC ON (`year`, `title`);
      ALTER TABLE `case_dir/books` DROP COLUMN `shelf`;
  - run: schema apply --schema-file synchronous.yaml --auto-approve
    statements: |
      ALTER TABLE `case_dir/books` DROP INDEX `by_year`;
      ALTER TABLE `case_dir/books` ADD INDEX `by_year` GLOBAL SYNC ON (`year`, `title`);
