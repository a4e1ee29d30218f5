tables:
  log:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      line: {type: Utf8}
    column_store: {}
    indexes:
      by_line: {type: bloom_filter, fields: [line]}
