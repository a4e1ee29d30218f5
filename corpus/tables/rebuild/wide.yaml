tables:
  counts:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      total: {type: Int64}
