tables:
  visits:
    columns:
      id: {type: Uint64, primary: true}
      pages: {type: Uint8, default: "256"}
