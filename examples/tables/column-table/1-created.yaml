# The column that a TTL reads comes first in the key.
tables:
  events:
    primary_key: [at, id]
    columns:
      at: {type: Timestamp}
      id: {type: Uint64}
      message: {type: Utf8}
      legacy_code: {type: Int32}
    indexes:
      by_fragment: {type: bloom_ngram_filter, fields: [message], ngram_size: 4}
    column_store: {hash_columns: [id], partitions: 4}
    platform:
      ydb: {row_deletion_column: at, row_deletion_interval: P30D}
