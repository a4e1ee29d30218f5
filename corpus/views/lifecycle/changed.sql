CREATE TABLE `case_dir/books` (id Int64 NOT NULL, title Utf8, PRIMARY KEY (id));
COMMENT ON COLUMN `case_dir/books`.title IS 'As printed';
CREATE VIEW `case_dir/listing` WITH (security_invoker = TRUE) AS SELECT title FROM `case_dir/books`;
