# In YAML a key column is NOT NULL unless it says nullable_key. This is the same table, with one more column.
tables:
  prices:
    primary_key: [product, region]
    columns:
      product: {type: Uint64}
      region: {type: Utf8, nullable_key: true}
      amount: {type: Int64}
      currency: {type: Utf8}
