tables:
  shops:
    columns:
      id: {type: Uint64, primary: true}
      turnover: {type: DECIMAL}
