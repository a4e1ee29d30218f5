tables:
  shops:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      city: {type: Utf8}
    indexes:
      by_town: {fields: [city]}
