record: AsyncReplication
about: An async replication, which keeps read-only replicas of another database's tables.
noun: async replication
display_name: YDB async replications
placement: path
requires: async_replication
sources: {yaml: async_replications, go: "ptah:schema:async_replication", yql: ASYNC REPLICATION}
scope: {selector: async_replication, grant: ASYNC REPLICATION, header: replication}
borrows: {model: source-database, groups: [connection]}
settings:
  consistency_level:
    type: choice
    record: ReplicaConsistency
    values: {row: ROW_CONSISTENCY, global: GLOBAL_CONSISTENCY}
    default: row
    alter: refuse
  commit_interval:
    type: duration
    min: PT0.001S
    precision: milliseconds
    default: PT10S
    alter: refuse
    native: global_consistency.commit_interval
  items:
    type: sequence
    of: replication-item
    alter: refuse
  state:
    type: choice
    record: FollowerState
    values: {running: RUNNING, paused: PAUSED, done: DONE, error: ERROR}
    observed_only: true
  access:
    type: record
    of: access
    observed_only: true
counts:
  async_replications: {help: Async replications}
sample:
  beside:
    tables: {log: {columns: {id: {type: Uint64, primary: true}}}}
  declared:
    connection_string: grpc://localhost:2136/?database=/local
    items: [{source: log, target: replica}]
predecessors:
  - {representation: desired, digest: faa84b8be10b750b58f9154e77499f7a2ce1d357ae66bf2e3ec0342cea1ca3ba}
  - {representation: observed, digest: 04358766aff94ec6fb27f159ccc04e6dc8daaa09117ac3e548a7963f86db5d54}
