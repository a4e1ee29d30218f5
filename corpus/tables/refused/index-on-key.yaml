tables:
  visits:
    columns:
      id: {type: Uint64, primary: true}
    indexes:
      by_id: {fields: [id]}
