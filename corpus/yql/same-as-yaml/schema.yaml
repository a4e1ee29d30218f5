tables:
  loans:
    schema: case_dir/nested
    primary_key: [reader, book]
    columns:
      reader: {type: BIGINT UNSIGNED}
      book: {type: BIGINT UNSIGNED}
      note: {type: TEXT, default: none}
    indexes:
      by_book: {fields: [book], include: [note]}
