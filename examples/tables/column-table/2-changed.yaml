# One column goes, and another comes with an index of its own.
tables:
  events:
    primary_key: [at, id]
    columns:
      at: {type: Timestamp}
      id: {type: Uint64}
      message: {type: Utf8}
      host: {type: Utf8}
    indexes:
      by_fragment: {type: bloom_ngram_filter, fields: [message], ngram_size: 4}
      by_host: {type: bloom_filter, fields: [host], false_positive_probability: 0.01}
    column_store: {hash_columns: [id], partitions: 4}
    platform:
      ydb: {row_deletion_column: at, row_deletion_interval: P30D}
