# The step changes in place, and the numbering goes on from where it was.
tables:
  invoices:
    columns:
      number: {type: BigSerial, primary: true, identity_start: 1000, identity_increment: 5}
      customer: {type: Utf8}
