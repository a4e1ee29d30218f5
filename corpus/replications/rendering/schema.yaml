tables:
  log:
    columns:
      id: {type: Uint64, primary: true}
topics:
  events: {}
async_replications:
  mirror:
    schema: /copies/
    connection_string: grpcs://primary:2135/?database=/prod
    user: copier
    password_secret_name: password
    consistency_level: global
    commit_interval: PT1.5S
    items:
      - {source: accounts, target: copies/accounts}
      - {source: /prod/ledger, target: copies/ledger}
transfers:
  ingest:
    source: events
    target: log
    using: |
      ($m) -> { return [<| id: $m._offset |>]; }
    batch_size_bytes: 1024
    flush_interval: PT10S
