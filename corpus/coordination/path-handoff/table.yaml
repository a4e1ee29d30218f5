tables:
  leader:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
