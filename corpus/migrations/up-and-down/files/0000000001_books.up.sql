$year = 1999;
CREATE TABLE `case_dir/books` (id Uint64 NOT NULL, PRIMARY KEY (id));
INSERT INTO `case_dir/books` (id) VALUES (1);
ALTER TABLE `case_dir/books` ADD COLUMN year Int32;
UPDATE `case_dir/books` SET year = $year; -- done;
