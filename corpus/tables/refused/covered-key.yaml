tables:
  visits:
    columns:
      id: {type: Uint64, primary: true}
      page: {type: Utf8}
    indexes:
      by_page: {fields: [page], include: [id]}
