tables:
  epochs:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      day: {type: Date32}
      second: {type: Datetime64}
      instant: {type: Timestamp64}
      span: {type: Interval64}
      exact: {type: "Decimal(35,10)"}
