tables:
  books:
    schema: case_dir
    comment: All books
    columns:
      id: {type: Int64, primary: true, not_null: true}
      isbn: {type: Utf8, comment: Thirteen digits}
views:
  case_dir.listing:
    body: SELECT isbn FROM `case_dir/books`
    comment: For the shop
