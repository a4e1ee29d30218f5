tables:
  visits:
    columns:
      id: {type: Uint64, primary: true}
  daily:
    schema: visits
    columns:
      id: {type: Uint64, primary: true}
