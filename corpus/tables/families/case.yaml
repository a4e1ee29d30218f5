about: One statement adds a family, changes another and moves columns, and a column in no family goes back to the default one.
answers:
  written_from:
    - Column families
    - Text units
database: true
steps:
  - run: schema apply --schema-file created.yaml --auto-approve
    statements: |
      CREATE TABLE `case_dir/notes` (
          `id` Uint64 NOT NULL,
          `title` Utf8,
          `body` Utf8 FAMILY `packed` NOT NULL DEFAULT 'none'u,
          PRIMARY KEY (`id`),
          FAMILY `packed` (COMPRESSION = 'lz4')
      );
  - run: schema apply --schema-file moved.yaml --auto-approve
    statements: |
      ALTER TABLE `case_dir/notes` ADD FAMILY `short` (COMPRESSION = 'lz4'), ALTER FAMILY `packed` SET COMPRESSION 'off', ALTER COLUMN `body` SET FAMILY `default`, ALTER COLUMN `title` SET FAMILY `short`;
