record: TableGrant
about: One permission that the text of a rebuild gives back.
noun: grant
placement: part
settings:
  permission:
    type: text
    required: true
  path:
    type: text
    required: true
    about: The table, as the target's GRANT takes it.
  subject:
    type: text
    required: true
