tables:
  users:
    columns:
      id: {type: Uint64, primary: true}
      email: {type: Utf8, not_null: true}
      country: {type: Utf8}
      name: {type: Utf8}
    indexes:
      by_email: {fields: [email], unique: true}
      by_place: {fields: [country], include: [name], type: async}
