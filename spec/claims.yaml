# The parts of Ptah's source formats that the host hands to this provider. The keys and attributes
# inside them are the settings of the model. A standalone object is claimed by `sources` in its own file.
yaml:
  - {model: row-table-properties, groups: [partitioning, replicas, filter, layout]}
  - {model: row-table-properties, key: platform.ydb, groups: [ttl]}
  - {model: column-families}
  - {model: table-changefeeds}
  - model: column-storage-properties
    key: column_store
    declares: [column-storage-properties, row-table-properties]
  - {model: column-properties}
  - {model: index-properties}
  - {model: index-options, declares: [table-indexes]}

go:
  - directive: "ptah:schema:topic:consumer"
    model: topic
    child: consumers
    naming: [name, topic, schema]
  - directive: "ptah:schema:async_replication:item"
    model: async-replication
    child: items
    naming: [replication, schema]
  - directive: "ptah:schema:table"
    model: row-table-properties
    with: [column-storage-properties]
    declares: [row-table-properties, column-storage-properties]
    prefixes: {ttl: platform.ydb.}
    renames: {hash_columns: partition_by_hash, partitions: column_shards, ttl: column_ttl}
  - directive: "ptah:schema:columnfamily"
    model: column-families
    child: column_families
    naming: [name, table]
  - directive: "ptah:schema:changefeed"
    model: table-changefeeds
    child: changefeeds
    naming: [name, table]
  - directive: "ptah:schema:changefeed:consumer"
    model: table-changefeeds
    child: changefeeds/consumers
    naming: [name, changefeed, table]
  - {directive: "ptah:schema:field", model: column-properties}
  - directive: "ptah:schema:index"
    model: index-properties
    with: [index-options]
    declares: [index-properties, table-indexes]
# The index types that the host hands over whole, in place of building a common index.
index_kinds:
  model: table-indexes
  global: [vector_kmeans_tree, fulltext_plain, fulltext_relevance]
  local: [bloom_filter, bloom_ngram_filter, min_max]
