record: DataSource
about: Another system that YDB reads from, and how it signs in there.
noun: external data source
display_name: YDB external data sources
placement: path
requires: external_data_sources
sources: {yaml: external_data_sources, go: "ptah:schema:externaldatasource", yql: EXTERNAL DATA SOURCE}
scope: {selector: external_data_source, grant: EXTERNAL DATA SOURCE, header: external_data_source}
settings:
  source_type:
    type: text
    required: true
  location:
    type: text
  auth_method:
    type: text
    required: true
  options:
    type: options
  access:
    type: record
    of: access
    observed_only: true
counts:
  external_data_sources: {help: External data sources}
sample:
  declared: {source_type: PostgreSQL, auth_method: NONE, options: {DATABASE_NAME: app}}
  changed: {location: "pg:5432"}
predecessors:
  - {representation: desired, digest: 1157f30e09bac8c99645b962e6cc0f95fcff2837aeea1be56aaa228fdba1d346}
  - {representation: observed, digest: b91173dd14f596cf1e388be13b8b54c6f62d62a3928b044379bd97af412bff96}
