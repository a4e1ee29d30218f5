tables:
  points:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      place: {type: String}
