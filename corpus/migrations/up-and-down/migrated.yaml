tables:
  books:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      year: {type: Int32}
