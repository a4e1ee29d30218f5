tables:
  log:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      line: {type: Utf8}
    column_store: {hash_columns: [id], partitions: 2}
    indexes:
      seen: {type: bloom_filter, fields: [line]}
