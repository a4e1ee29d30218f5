record: ColumnStorage
about: Whether a table is stored by column, and what only such a table has.
noun: column storage
display_name: YDB column tables
placement: facet
owner: table
settings:
  store:
    type: choice
    record: StoreKind
    values: {row: STORE_TYPE_ROW, column: STORE_TYPE_COLUMN}
    default: row
    about: Not written in YAML, where the key column_store itself makes a column table.
    alter: refuse
  hash_columns:
    type: texts
    omitted: keep
    alter: refuse
  partitions:
    type: count
    min: 1
    max: 4294967295
    omitted: keep
    alter: refuse
  ttl:
    type: record
    of: ttl
    about: A TTL that moves rows. One that only deletes them is among the table's settings.
counts:
  ydb_column_tables: {help: YDB tables stored by column, per: store, is: column}
  ydb_tiered_ttl_tables:
    help: YDB column tables whose TTL moves rows to an external data source
    per: ttl
predecessors:
  - {representation: desired, digest: 4627695b85d449a91275117597d386a81ae2afa1f0d44c6332010288325bd9b9}
  - {representation: observed, digest: b947e1822a34abb826838d94f34bb42b7e1fa4fc83055773ae851a358a00a5e8}
