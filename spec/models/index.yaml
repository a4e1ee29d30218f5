record: YdbIndex
about: An index of any kind.
noun: index
placement: step
owner: index
settings:
  name:
    type: text
    required: true
  kind:
    type: choice
    record: IndexKind
    # A global kind is a field of the table service, and a local one a class of the monitoring page.
    values:
      sync: global_index
      async: global_async_index
      unique: global_unique_index
      vector_kmeans_tree: global_vector_kmeans_tree_index
      fulltext_plain: global_fulltext_plain_index
      fulltext_relevance: global_fulltext_relevance_index
      bloom_filter: BLOOM_FILTER
      bloom_ngram_filter: BLOOM_NGRAMM_FILTER
      min_max: MIN_MAX
    required: true
    alter: refuse
  columns:
    type: texts
    alter: refuse
  cover:
    type: texts
    alter: refuse
  options:
    type: record
    of: index-options
    required: true
    alter: refuse
  properties:
    type: record
    of: index-properties
    required: true
