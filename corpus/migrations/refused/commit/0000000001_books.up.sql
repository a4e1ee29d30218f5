CREATE TABLE `case_dir/books` (id Uint64 NOT NULL, PRIMARY KEY (id));
INSERT INTO `case_dir/books` (id) VALUES (1);
COMMIT;
