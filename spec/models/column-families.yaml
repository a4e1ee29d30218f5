record: ColumnFamilies
about: The column families of a row table, and which columns sit outside the default one.
noun: column families
display_name: YDB column families
placement: facet
owner: table
settings:
  column_families:
    type: records
    of: family
    native: column_families
counts:
  ydb_column_families:
    help: YDB column families a table states, without a default family that states nothing
    per: rule
    omissions: true
