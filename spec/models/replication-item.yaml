record: ReplicationItem
about: A table, or a directory of tables, and where its replica is.
noun: item
placement: part
settings:
  source:
    type: text
    required: true
    about: A path of the source database, absolute or from its root.
  target:
    type: text
    required: true
    about: A path from this database's root.
