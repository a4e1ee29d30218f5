# YDB changes neither a key nor a type in place. Stop writing to the table while it is copied.
tables:
  visits:
    primary_key: [page, day]
    columns:
      day: {type: Date}
      page: {type: Utf8}
      total: {type: Int64}
