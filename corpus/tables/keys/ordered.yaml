tables:
  seats:
    columns:
      seat: {type: Uint16}
      hall: {type: Utf8}
      taken: {type: Bool, not_null: true}
    primary_key: [hall, seat]
