record: Classifier
about: A rule that sends the queries of a user, of a group or of everyone to a resource pool.
noun: resource pool classifier
display_name: YDB resource pool classifiers
placement: path
database_wide: true
omitted: keep
requires: resource_pools
sources:
  yaml: resource_pool_classifiers
  go: "ptah:schema:resourcepool:classifier"
  yql: RESOURCE POOL CLASSIFIER
scope: {selector: resource_pool_classifier, header: resource_pool_classifier}
settings:
  resource_pool:
    type: text
    required: true
    native: ResourcePool
  # Without one, YDB would choose a rank from those that the database holds.
  rank:
    type: count
    required: true
    native: Rank
  member_name:
    type: text
    native: MemberName
counts:
  resource_pool_classifiers: {help: Resource pool classifiers}
sample:
  declared: {resource_pool: default, rank: 10}
  changed: {rank: 20, member_name: etl}
predecessors:
  - {representation: desired, digest: 63aa61c0de46edd1cd9ae3548ffca08f9e8abec345909894fe969bbf7b52e81a}
  - {representation: observed, digest: 0ec407fa59872ed011cd6a3a32c2c82f8ab5b3632fb9ff820db175939daf456b}
