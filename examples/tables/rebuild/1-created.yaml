tables:
  visits:
    primary_key: [day, page]
    columns:
      day: {type: Date}
      page: {type: Utf8}
      total: {type: Int32}
