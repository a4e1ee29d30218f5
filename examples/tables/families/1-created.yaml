# Large text is compressed and kept apart from the columns that most reads need.
tables:
  articles:
    columns:
      id: {type: Uint64, primary: true}
      title: {type: Utf8}
      body: {type: Utf8}
    column_families:
      cold: {compression: lz4, fields: [body]}
