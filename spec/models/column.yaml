record: TableColumn
about: A column of a table.
noun: column
placement: step
owner: column
settings:
  name:
    type: text
    required: true
  type:
    type: column_type
    required: true
    alter: refuse
  not_null:
    type: boolean
    required: true
  default_value:
    type: literal
  sequence:
    type: record
    of: sequence
    about: Present for a Serial.
  type_loss:
    type: text
    about: The declared type and the part of it YDB does not keep, which a render reports.
