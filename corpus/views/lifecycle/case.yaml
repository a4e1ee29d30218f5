about: Comments follow their objects, and a view whose query changes is dropped before the table steps and created after them.
answers:
  written_from:
    - Common objects
database: true
steps:
  - run: schema apply --schema-file created.yaml --auto-approve
    statements: |
      CREATE TABLE `case_dir/books` (
          `id` Int64 NOT NULL,
          `isbn` Utf8,
          PRIMARY KEY (`id`)
      );
      COMMENT ON TABLE `case_dir/books` IS 'All books';
      COMMENT ON COLUMN `case_dir/books`.`isbn` IS 'Thirteen digits';
      CREATE VIEW `case_dir/listing` WITH (security_invoker = TRUE) AS
      SELECT isbn FROM `case_dir/books`
      ;
      COMMENT ON VIEW `case_dir/listing` IS 'For the shop';
  - run: schema apply --schema-file changed.sql --auto-approve
    statements: |
      DROP VIEW `case_dir/listing`;
      ALTER TABLE `case_dir/books` ADD COLUMN `title` Utf8;
      COMMENT ON COLUMN `case_dir/books`.`title` IS 'As printed';
      CREATE VIEW `case_dir/listing` WITH (security_invoker = TRUE) AS
      SELECT title FROM `case_dir/books`
      ;
      COMMENT ON TABLE `case_dir/books` IS NULL;
      COMMENT ON COLUMN `case_dir/books`.`isbn` IS NULL;
      ALTER TABLE `case_dir/books` DROP COLUMN `isbn`;
  - run: schema apply --schema-file created.yaml --include listing --exclude *[type=table] --dry-run
    statements: |
      DROP VIEW `case_dir/listing`;
      CREATE VIEW `case_dir/listing` WITH (security_invoker = TRUE) AS
      SELECT isbn FROM `case_dir/books`
      ;
      COMMENT ON VIEW `case_dir/listing` IS 'For the shop';
