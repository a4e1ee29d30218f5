record: TableAttribute
about: A user attribute of a table, which YQL cannot set.
noun: attribute
placement: part
settings:
  name:
    type: text
    required: true
  value:
    type: text
