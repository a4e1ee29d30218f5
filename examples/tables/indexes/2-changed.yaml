# An index with a new name and the same definition is renamed, not built again.
tables:
  users:
    columns:
      id: {type: Uint64, primary: true}
      email: {type: Utf8, not_null: true}
      country: {type: Utf8}
      name: {type: Utf8}
    indexes:
      by_email: {fields: [email], unique: true, auto_partitioning_by_load: ENABLED}
      by_country: {fields: [country], include: [name], type: async}
