tables:
  tickets:
    schema: case_dir
    columns:
      id: {type: SERIAL, primary: true, identity_start: 50}
