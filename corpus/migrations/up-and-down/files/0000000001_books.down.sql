-- +ptah check name="filled" assert="SELECT COUNT(*) = 1 FROM `case_dir/books` WHERE year = 1999"
DROP TABLE `case_dir/books`;
