tables:
  seats:
    columns:
      seat: {type: Uint16}
    primary_key: [balcony]
