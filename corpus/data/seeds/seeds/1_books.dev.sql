INSERT INTO `case_dir/books` (id) VALUES (1ul), (18446744073709551615ul);
