tables:
  orders:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
    changefeeds:
      updates:
        mode: NEW_IMAGE
        format: JSON
        consumers:
          search: {}
          billing: {}
      keys: {mode: OLD_IMAGE, format: DEBEZIUM_JSON}
