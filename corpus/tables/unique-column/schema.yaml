tables:
  members:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      email: {type: Utf8, unique: true}
