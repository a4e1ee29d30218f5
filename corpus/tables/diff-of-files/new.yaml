tables:
  books:
    schema: library
    columns:
      id: {type: Uint64, primary: true}
      title: {type: Utf8, not_null: true}
      shelf: {type: Utf8}
      year: {type: Int32}
