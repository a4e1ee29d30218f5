record: IndexProperties
about: The partitioning and the read replicas of a global index.
noun: index settings
display_name: YDB index settings
placement: facet
owner: index
borrows: {model: row-table-properties, groups: [partitioning, replicas]}
settings:
  building:
    type: boolean
    observed_only: true
counts:
  ydb_index_partitioning:
    help: YDB global indexes stating partitioning or read replicas
    per: rule
predecessors:
  - {representation: desired, digest: 871798aa273839f894a4d366dbde23c5642ca47cd46f1770aa76944af5443e52}
  - {representation: observed, digest: 1c76fd866a430c004e115e053a019fe5b7557c54e50868d7837fcbadd67b9338}
