tables:
  seats:
    columns:
      seat: {type: Uint16}
