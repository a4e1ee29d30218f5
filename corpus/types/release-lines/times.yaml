tables:
  times:
    columns:
      id: {type: Uint64, primary: true}
      day: {type: DATE}
      moment: {type: TIMESTAMP}
      zoned: {type: TIMESTAMPTZ}
      span: {type: INTERVAL}
      narrow: {type: Timestamp}
