record: Transfer
about: A transfer, which turns a topic's messages into the rows of a table.
noun: transfer
display_name: YDB transfers
placement: path
requires: transfers
sources: {yaml: transfers, go: "ptah:schema:transfer", yql: TRANSFER}
scope: {selector: transfer, grant: TRANSFER, header: transfer}
borrows: {model: source-database, groups: [connection]}
settings:
  source:
    type: text
    required: true
    alter: refuse
    about: A topic or a changefeed, of this database unless a connection string names another.
    native: source_path
  target:
    type: text
    required: true
    alter: refuse
    native: destination_path
  using:
    type: text
    required: true
    about: The lambda, as written.
    native: transformation_lambda
  consumer:
    type: text
    omitted: keep
    alter: refuse
    about: For a new transfer that names none, YDB makes one and drops it with the transfer.
    native: consumer_name
  batch_size_bytes:
    type: count
    min: 1
    default: 8388608
    group: batch
    native: batch_settings.size_bytes
  flush_interval:
    type: duration
    min: PT1S
    default: PT1M
    group: batch
    native: batch_settings.flush_interval
  state:
    type: choice
    record: FollowerState
    observed_only: true
  access:
    type: record
    of: access
    observed_only: true
counts:
  transfers: {help: Transfers}
sample:
  beside:
    tables: {log: {columns: {id: {type: Uint64, primary: true}}}}
    topics: {events: {}}
  declared: {source: events, target: log, using: "($m) -> { return [<| id: $m._offset |>]; }"}
  changed: {flush_interval: PT10S}
predecessors:
  - {representation: desired, digest: 24e2467ce3750c67ea83c64f9ee8989ff863599492dc93e43c8deedcd16fcbc5}
  - {representation: observed, digest: 52ade62f747b253e8ff93b5adfe1457035c8950e1355e1f7b1c3c6135921a1f7}
