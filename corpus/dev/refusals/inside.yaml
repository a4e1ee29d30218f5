topics:
  events:
    schema: ptah_dev/mine
