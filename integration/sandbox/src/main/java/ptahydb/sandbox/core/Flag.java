package ptahydb.sandbox.core;

import org.jspecify.annotations.Nullable;

/** Feature flags: the first line whose page lists each, and the first that has it on. */
public enum Flag {
  ACCESS_TO_INDEX_TABLES("EnableAccessToIndexImplTables", Line.V25_1, Line.V26_2),
  ADD_COLUMN_WITH_DEFAULT("EnableAddColumsWithDefaults", Line.V25_1, Line.V26_1),
  ADD_UNIQUE_INDEX("EnableAddUniqueIndex", Line.V25_3, null),
  CACHE_MODES("EnableTableCacheModes", Line.V25_3, Line.V25_4),
  CHANGEFEED_AUTO_PARTITIONING("EnableTopicAutopartitioningForCDC", Line.V25_1, Line.V25_2),
  EXTERNAL_BLOBS("EnablePublicApiExternalBlobs", Line.V25_1, null),
  EXTERNAL_DATA_SOURCES("EnableExternalDataSources", Line.V25_1, null),
  FULL_TEXT_INDEX("EnableFulltextIndex", Line.V26_1, Line.V26_2),
  LOCAL_BLOOM_INDEX("EnableLocalBloomFilterIndex", Line.V26_2, Line.V26_2),
  LOCAL_MIN_MAX_INDEX("EnableLocalMinMaxIndex", Line.V26_2, null),
  LOCAL_NGRAM_INDEX("EnableLocalBloomNgramFilterIndex", Line.V26_2, Line.V26_2),
  MOVE_INDEX("EnableMoveIndex", Line.V25_1, Line.V25_1),
  PARAMETERIZED_DECIMAL("EnableParameterizedDecimal", Line.V25_1, Line.V25_2),
  REPLACE_EXTERNAL_OBJECTS("EnableReplaceIfExistsForExternalEntities", Line.V25_1, null),
  REPLICATION("EnableReplication", Line.V26_2, Line.V25_1),
  RESOURCE_POOLS("EnableResourcePools", Line.V25_1, null),
  SECRETS("EnableSchemaSecrets", Line.V25_4, Line.V25_4),
  SET_DROP_DEFAULT("EnableSetDropDefaultValue", Line.V26_1, Line.V26_2),
  STREAMING_QUERIES("EnableStreamingQueries", Line.V26_1, Line.V26_2),
  TIERING("EnableTieringInColumnShard", Line.V25_1, null),
  TRANSFERS("EnableTopicTransfer", Line.V25_1, Line.V25_2),
  VECTOR_INDEX("EnableVectorIndex", Line.V25_1, Line.V25_2),
  WIDE_DATES("EnableTableDatetime64", Line.V25_1, Line.V25_2);

  private final String serverName;
  private final Line listedFrom;
  private final @Nullable Line onFrom;

  Flag(String serverName, Line listedFrom, @Nullable Line onFrom) {
    this.serverName = serverName;
    this.listedFrom = listedFrom;
    this.onFrom = onFrom;
  }

  public String serverName() {
    return serverName;
  }

  boolean listedOn(Line line) {
    return line.compareTo(listedFrom) >= 0;
  }

  public boolean defaultOn(Line line) {
    return onFrom != null && line.compareTo(onFrom) >= 0;
  }
}
