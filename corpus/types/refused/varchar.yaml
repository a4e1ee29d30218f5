tables:
  shops:
    columns:
      id: {type: Uint64, primary: true}
      slogan: {type: Varchar}
