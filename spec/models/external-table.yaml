record: ExternalTable
about: Columns over the files of an object storage.
noun: external table
display_name: YDB external tables
placement: path
requires: external_data_sources
sources: {yaml: external_tables, go: "ptah:schema:externaltable", yql: EXTERNAL TABLE}
scope: {selector: external_table, grant: EXTERNAL TABLE, header: external_table}
settings:
  data_source:
    type: text
    required: true
  location:
    type: text
    required: true
  columns:
    type: columns
  options:
    type: options
  access:
    type: record
    of: access
    observed_only: true
counts:
  external_tables: {help: External tables}
  external_columns: {help: Columns across external tables, per: columns}
sample:
  beside:
    external_data_sources: {bucket: {source_type: ObjectStorage, auth_method: NONE}}
  declared: {data_source: bucket, location: a/, columns: [{name: id, type: Int64, not_null: true}]}
  changed: {options: {FORMAT: parquet}}
predecessors:
  - {representation: desired, digest: be7a891bb73ed8d18a252057a7ed646705ba2b9a553238ea0475beb8b3b15bba}
  - {representation: observed, digest: 2c77f09575b384903bef488d43f8347c0d7239c4c175303caec5dde30b287f8e}
