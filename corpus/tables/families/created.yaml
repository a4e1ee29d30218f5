tables:
  notes:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      title: {type: Utf8}
      body: {type: Utf8, not_null: true, default: none}
    column_families:
      packed: {compression: lz4, fields: [body]}
