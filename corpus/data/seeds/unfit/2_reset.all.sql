DELETE FROM `case_dir/books`;
DROP TABLE `case_dir/books`;
