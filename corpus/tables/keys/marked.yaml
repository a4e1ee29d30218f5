tables:
  seats:
    columns:
      seat: {type: Uint16, primary: true}
      hall: {type: Utf8, primary: true}
