DROP TABLE `case_dir/books`;
