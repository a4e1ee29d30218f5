tables:
  shops:
    columns:
      id: {type: Uint64, primary: true}
      opens_at: {type: TIME}
