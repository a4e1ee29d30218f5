tables:
  log:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      line: {type: Utf8}
    column_store: {partitions: 4}
