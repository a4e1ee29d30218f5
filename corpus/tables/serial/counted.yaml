tables:
  tickets:
    schema: case_dir
    columns:
      id: {type: INTEGER, primary: true, auto_increment: true}
