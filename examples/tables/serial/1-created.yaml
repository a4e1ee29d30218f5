# Invoices are numbered 1000, 1010, 1020 and so on.
tables:
  invoices:
    columns:
      number: {type: BigSerial, primary: true, identity_start: 1000, identity_increment: 10}
      customer: {type: Utf8}
