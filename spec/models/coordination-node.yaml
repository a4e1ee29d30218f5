record: CoordinationNode
about: A coordination node, which holds semaphores and rate limiter resources.
noun: coordination node
display_name: YDB coordination nodes
placement: path
requires: coordination_nodes
sources: {yaml: coordination_nodes, go: "ptah:schema:coordinationnode", yql: COORDINATION NODE}
scope: {selector: coordination_node, grant: COORDINATION NODE, header: coordination_node}
settings:
  # YDB takes a period outside these bounds and then runs with the nearest bound.
  self_check_period:
    type: duration
    precision: milliseconds
    min: PT0.5S
    max: PT10S
    default: PT1S
    native: self_check_period_millis
  session_grace_period:
    type: duration
    precision: milliseconds
    min: PT1.5S
    max: PT30S
    default: PT10S
    native: session_grace_period_millis
  read_consistency_mode:
    type: choice
    record: ConsistencyMode
    values: {strict: CONSISTENCY_MODE_STRICT, relaxed: CONSISTENCY_MODE_RELAXED}
    default: relaxed
    native: read_consistency_mode
  attach_consistency_mode:
    type: choice
    record: ConsistencyMode
    default: strict
    native: attach_consistency_mode
  rate_limiter_counters_mode:
    type: choice
    record: CountersMode
    values:
      aggregated: RATE_LIMITER_COUNTERS_MODE_AGGREGATED
      detailed: RATE_LIMITER_COUNTERS_MODE_DETAILED
    default: aggregated
    native: rate_limiter_counters_mode
  access:
    type: record
    of: access
    observed_only: true
  unstated:
    type: texts
    observed_only: true
    reports_loss: true
    about: What it holds that no declaration states, each as a clause.
counts:
  coordination_nodes: {help: Standalone coordination nodes}
sample:
  declared: {self_check_period: PT2S}
  changed: {read_consistency_mode: strict}
predecessors:
  - {representation: desired, digest: ed553660048298a63240dac1f471901bf38ca67a18edb9471e6f8a70d0eea912}
  - {representation: observed, digest: ec624d61c345bb3da784e3940222733aaf36bdd8e9317fd19386554daf8b474d}
  - representation: desired
    owner: ptah.run/ydb
    digest: 4c044f15565424fd0212b50fa50c1f760e53c228028c0f0e9ac8399ad3d2183a
