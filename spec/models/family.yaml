record: Family
about: Columns that YDB stores together.
noun: column family
placement: part
settings:
  name:
    type: text
    required: true
    native: name
  data:
    type: text
    omitted: keep
    group: storage
    native: data.media
  compression:
    type: choice
    record: FamilyCompression
    values: {"off": COMPRESSION_NONE, lz4: COMPRESSION_LZ4}
    default: "off"
    omitted: keep
    group: storage
    native: compression
  cache_mode:
    type: choice
    record: CacheMode
    values: {regular: CACHE_MODE_REGULAR, in_memory: CACHE_MODE_IN_MEMORY}
    omitted: keep
    requires: column_family_cache_mode
    group: storage
    native: cache_mode
  fields:
    type: texts
