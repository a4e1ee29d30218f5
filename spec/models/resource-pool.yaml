record: ResourcePool
about: Limits on the queries that run in it. A setting that is left out has no limit.
noun: resource pool
display_name: YDB resource pools
placement: path
database_wide: true
omitted: keep
requires: resource_pools
sources: {yaml: resource_pools, go: "ptah:schema:resourcepool", yql: RESOURCE POOL}
scope: {selector: resource_pool, grant: RESOURCE POOL, header: resource_pool}
settings:
  concurrent_query_limit:
    type: count
    max: 2147483647
    native: ConcurrentQueryLimit
  queue_size:
    type: count
    max: 2147483647
    native: QueueSize
  database_load_cpu_threshold:
    type: percentage
    native: DatabaseLoadCpuThreshold
  query_memory_limit_percent_per_node:
    type: percentage
    native: QueryMemoryLimitPercentPerNode
  query_cpu_limit_percent_per_node:
    type: percentage
    native: QueryCpuLimitPercentPerNode
  total_cpu_limit_percent_per_node:
    type: percentage
    native: TotalCpuLimitPercentPerNode
  resource_weight:
    type: percentage
    native: ResourceWeight
counts:
  resource_pools: {help: Resource pools}
sample:
  declared: {concurrent_query_limit: 10}
  changed: {resource_weight: 2.5}
predecessors:
  - {representation: desired, digest: d678f6cea9521320734cffdebee647881e8eeafb34e5516ca4ec46b75fcdb6c8}
  - {representation: observed, digest: e3436a24163b20716618e7d766c774e2bbd0200e681e545edc973fedf0285254}
