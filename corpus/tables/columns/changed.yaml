tables:
  books:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      title: {type: Utf8, not_null: true}
      year: {type: Int32}
