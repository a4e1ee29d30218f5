CREATE TABLE `case_dir/books` (id Uint64 NOT NULL, PRIMARY KEY (id));
DROP TABLE `case_dir/shelves`;
