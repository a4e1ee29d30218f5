record: YdbTable
about: A row table or a column table in YDB's own terms.
noun: table
placement: step
owner: table
settings:
  columns:
    type: records
    of: column
  key:
    type: texts
  indexes:
    type: records
    of: index
  families:
    type: record
    of: column-families
    required: true
  properties:
    type: record
    of: row-table-properties
    required: true
  storage:
    type: record
    of: column-storage-properties
    required: true
