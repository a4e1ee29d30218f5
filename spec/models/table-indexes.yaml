record: SpecialIndexes
about: The vector, full-text and local indexes of a table, which Ptah's common index cannot describe.
noun: indexes
display_name: YDB vector, full-text and local indexes
placement: facet
owner: table
settings:
  indexes:
    type: records
    of: index
counts:
  # Ptah adds these to the indexes that it counts itself.
  indexes: {help: Indexes, per: indexes, omissions: true}
  ydb_vector_indexes:
    help: YDB vector indexes with captured settings
    per: indexes.kind
    is: vector_kmeans_tree
predecessors:
  - {representation: desired, digest: 01b06421a1aed46735e706443b785f1f50dbfe39c6b543d82849ea235c12f29f}
  - {representation: observed, digest: ec18ccc368269f19fd26c031e5ec1f0fa8dd10423f8578208f34636ffd07fc0a}
