record: RebuildMark
about: What a rebuild keeps in an attribute of its tables until it has finished.
noun: rebuild mark
placement: part
settings:
  table:
    type: text
    required: true
    about: The name of the table that is rebuilt. All three names are in one directory.
  fresh:
    type: text
    required: true
  retired:
    type: text
    required: true
  origin:
    type: text
    required: true
    about: When the old table took its name, which tells it from any later table of that name.
  copied:
    type: text
    about: On the old table, once the copy is proven, the digest of the rows that were copied.
