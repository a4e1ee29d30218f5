tables:
  visits:
    columns:
      id: {type: Uint64, primary: true}
      seen_at: {type: Timestamp, default_expr: "CurrentUtcTimestamp()"}
