# YDB's feature flags, as its monitoring page spells them. A capability that several flags decide
# needs all of them. `refusals` are the words by which YDB says that the flag is off.
EnableStreamingQueries:
  decides: [streaming_queries]
  refusals:
    - Streaming queries are disabled
EnableAddColumsWithDefaults:
  decides: [add_column_with_default]
  refusals:
    - Adding columns with defaults is disabled
    - Column addition with default value is not supported now
EnableSetDropDefaultValue:
  decides: [alter_column_default]
  refusals:
    - Set/drop default value is not enabled
EnableReplication:
  decides: [async_replication]
  refusals:
    - Asynchronous replication is disabled
EnableTopicAutopartitioningForCDC:
  decides: [changefeed_topic_auto_partitioning]
  refusals:
    - Topic autopartitioning for CDC is disabled
EnableTableCacheModes:
  decides: [column_family_cache_mode]
  refusals:
    - Setting cache_mode is not allowed
EnableExternalDataSources:
  decides: [external_data_sources, streaming_queries]
  refusals:
    - External data sources are disabled
EnableReplaceIfExistsForExternalEntities:
  decides: [external_object_replace]
  refusals:
    - feature flag EnableReplaceIfExistsForExternalEntities is off
EnableFulltextIndex:
  decides: [full_text_indexes]
  refusals:
    - Fulltext index support is disabled
EnableMoveIndex:
  decides: [index_rename]
  refusals:
    - Move index is not supported yet
EnableLocalBloomFilterIndex:
  decides: [local_bloom_indexes]
  refusals:
    - Local bloom filter index support is disabled
EnableLocalMinMaxIndex:
  decides: [local_min_max_indexes]
  refusals:
    - Local min_max index is disabled
EnableLocalBloomNgramFilterIndex:
  decides: [local_ngram_indexes]
  refusals:
    - Local bloom ngram filter index support is disabled
EnableParameterizedDecimal:
  decides: [parameterized_decimal]
  refusals:
    - EnableParameterizedDecimal feature flag is off
EnableResourcePools:
  decides: [resource_pools]
  refusals:
    - Resource pools are disabled
    - Resource pool classifiers are disabled
EnableSchemaSecrets:
  decides: [secrets]
  refusals:
    - Secrets are disabled
EnableTieringInColumnShard:
  decides: [tiered_ttl]
  refusals:
    - Tiering functionality is disabled for OLAP tables
EnableTopicTransfer:
  decides: [transfers]
  refusals:
    - Topic transfer creation is disabled
EnableAddUniqueIndex:
  decides: [unique_index_on_existing_table]
  refusals:
    - Adding a unique index to an existing table is disabled
EnableVectorIndex:
  decides: [vector_indexes]
  refusals:
    - Vector index support is disabled
EnableTableDatetime64:
  decides: [wide_date_time_types]
  refusals:
    - EnableTableDatetime64 feature flag is off
