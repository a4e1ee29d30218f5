tables:
  ptah_dev:
    columns:
      id: {type: BIGINT, primary: true}
