tables:
  prices:
    columns:
      id: {type: Uint64, primary: true}
      amount: {type: "Decimal(12,3)"}
