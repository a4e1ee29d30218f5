-- Case, comments and the order of clauses are the author's own.
create table `case_dir/nested/loans` (
  reader Uint64 not null,
  book Uint64 NOT NULL,
  note Text DEFAULT 'none'u,
  index by_book global on (book) cover (note),
  primary key (reader, book)
);
