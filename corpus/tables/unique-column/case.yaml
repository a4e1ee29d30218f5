about: A UNIQUE column is held as a unique index, named after the table and the column.
answers:
  written_from:
    - Native row-table creation
database: true
steps:
  - run: schema apply --schema-file schema.yaml --auto-approve
    statements: |
      CREATE TABLE `case_dir/members` (
          `id` Uint64 NOT NULL,
          `email` Utf8,
          PRIMARY KEY (`id`),
          INDEX `members_email_key` GLOBAL UNIQUE SYNC ON (`email`)
      );
