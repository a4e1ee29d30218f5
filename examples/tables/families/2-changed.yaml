# The title moves to a family that YDB keeps in memory.
tables:
  articles:
    columns:
      id: {type: Uint64, primary: true}
      title: {type: Utf8}
      body: {type: Utf8}
    column_families:
      cold: {compression: lz4, fields: [body]}
      hot: {cache_mode: in_memory, fields: [title]}
