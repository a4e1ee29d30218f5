tables:
  times:
    columns:
      id: {type: Uint64, primary: true}
      founded: {type: Date32}
