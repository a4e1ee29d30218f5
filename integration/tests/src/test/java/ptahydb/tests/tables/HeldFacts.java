package ptahydb.tests.tables;

import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import ptahydb.wire.ydb.table.ColumnFamily;
import ptahydb.wire.ydb.table.ColumnMeta;
import ptahydb.wire.ydb.table.DescribeTableResult;
import ptahydb.wire.ydb.table.FulltextIndexSettings;
import ptahydb.wire.ydb.table.GlobalIndexSettings;
import ptahydb.wire.ydb.table.KMeansTreeSettings;
import ptahydb.wire.ydb.table.PartitioningSettings;
import ptahydb.wire.ydb.table.ReadReplicasSettings;
import ptahydb.wire.ydb.table.StoreType;
import ptahydb.wire.ydb.table.TableIndexDescription;
import ptahydb.wire.ydb.table.TtlSettings;
import ptahydb.wire.ydb.table.TtlTier;
import tech.ydb.proto.ValueProtos;
import tools.jackson.databind.JsonNode;

/** Restates what a sandbox describes as {@link Facts}, in the spelling of {@link SchemaDraw}. */
final class HeldFacts {
  private final Facts facts = new Facts();

  private HeldFacts() {}

  static Map<String, Facts> ofAll(Operator operator) {
    Map<String, Facts> tables = new TreeMap<>();
    operator.tables().forEach(table -> tables.put(table, of(operator, table)));
    return tables;
  }

  static Facts of(Operator operator, String path) {
    var held = new HeldFacts();
    DescribeTableResult table = operator.describe(path);
    held.facts.set("primary_key", String.join(",", table.getPrimaryKeyList()));
    table.getColumnsList().forEach(column -> held.column(column, table));
    held.ttl(table.getTtlSettings());
    if (table.getStoreType() == StoreType.STORE_TYPE_COLUMN) {
      held.facts.set(
          "column_store.hash_columns",
          String.join(",", table.getPartitioningSettings().getPartitionByList()));
      held.columnStore(operator.page(path));
    } else {
      held.partitioning("", table.getPartitioningSettings(), table.getReadReplicasSettings());
      held.facts.set(
          Facts.BLOOM, table.getKeyBloomFilter().name().equals("ENABLED") ? "ENABLED" : "DISABLED");
      table.getColumnFamiliesList().forEach(family -> held.family(family, table));
      table.getIndexesList().forEach(held::index);
    }
    return held.facts;
  }

  private void column(ColumnMeta column, DescribeTableResult table) {
    String at = "columns." + column.getName() + ".";
    boolean nullable = column.getType().hasOptionalType();
    ValueProtos.Type type =
        nullable ? column.getType().getOptionalType().getItem() : column.getType();
    String name = type.getTypeId().name();
    facts.set(at + "type", name.charAt(0) + lower(name.substring(1)));
    if (table.getPrimaryKeyList().contains(column.getName())) {
      facts.set(at + "nullable_key", nullable ? true : "");
    } else {
      facts.set(at + "not_null", nullable ? "" : true);
    }
    if (column.hasFromLiteral()) {
      facts.set(at + "default", Operator.text(column.getFromLiteral().getValue()));
    }
    if (column.hasFromSequence()) {
      facts
          .set(at + "type", "BigSerial")
          .set(at + "identity_start", column.getFromSequence().getStartValue())
          .set(at + "identity_increment", column.getFromSequence().getIncrement());
    }
  }

  private void ttl(TtlSettings ttl) {
    if (ttl.hasDateTypeColumn()) {
      facts
          .set(Facts.TTL + "column", ttl.getDateTypeColumn().getColumnName())
          .set(
              Facts.TTL + "interval",
              Duration.ofSeconds(ttl.getDateTypeColumn().getExpireAfterSeconds()));
    } else if (ttl.hasValueSinceUnixEpoch()) {
      var epoch = ttl.getValueSinceUnixEpoch();
      facts
          .set(Facts.TTL + "column", epoch.getColumnName())
          .set(Facts.TTL + "interval", Duration.ofSeconds(epoch.getExpireAfterSeconds()))
          .set(Facts.TTL + "unit", without("UNIT_", epoch.getColumnUnit()));
    }
    for (int i = 0; i < ttl.getTieredTtl().getTiersCount(); i++) {
      TtlTier tier = ttl.getTieredTtl().getTiers(i);
      facts
          .set(Facts.TIERS + "column", tier.getDateTypeColumn().getColumnName())
          .set(
              Facts.TIERS + "tiers." + i + ".interval",
              Duration.ofSeconds(tier.getDateTypeColumn().getExpireAfterSeconds()))
          .set(
              Facts.TIERS + "tiers." + i + ".external_source",
              tier.getEvictToExternalStorage().getStorage());
    }
  }

  private void partitioning(
      String at, PartitioningSettings splitting, ReadReplicasSettings replicas) {
    long anyZone = replicas.getAnyAzReadReplicasCount();
    facts
        .set(at + Facts.BY_SIZE, splitting.getPartitioningBySize())
        .set(
            at + Facts.SIZE,
            splitting.getPartitionSizeMb() == 0 ? "" : splitting.getPartitionSizeMb())
        .set(at + Facts.BY_LOAD, splitting.getPartitioningByLoad())
        .set(at + Facts.MIN, splitting.getMinPartitionsCount())
        .set(
            at + Facts.MAX,
            splitting.getMaxPartitionsCount() == 0 ? "" : splitting.getMaxPartitionsCount())
        .set(
            at + Facts.REPLICAS,
            anyZone > 0 ? "ANY_AZ:" + anyZone : "PER_AZ:" + replicas.getPerAzReadReplicasCount());
  }

  private void family(ColumnFamily family, DescribeTableResult table) {
    String at = "column_families." + family.getName() + ".";
    facts
        .set(at + "data", family.getData().getMedia())
        .set(
            at + "compression",
            without("COMPRESSION_", family.getCompression()).replace("none", "off"))
        .set(
            at + "cache_mode",
            family.getCacheModeValue() == 0 ? "" : without("CACHE_MODE_", family.getCacheMode()))
        .set(
            at + "fields",
            table.getColumnsList().stream()
                .filter(column -> column.getFamily().equals(family.getName()))
                .map(ColumnMeta::getName)
                .sorted()
                .collect(Collectors.joining(",")));
  }

  private void index(TableIndexDescription index) {
    String at = "indexes." + index.getName() + ".";
    facts
        .set(at + "fields", String.join(",", index.getIndexColumnsList()))
        .set(at + "include", String.join(",", index.getDataColumnsList()));
    switch (index.getTypeCase()) {
      case GLOBAL_INDEX, TYPE_NOT_SET -> global(at, index.getGlobalIndex().getSettings());
      case GLOBAL_ASYNC_INDEX ->
          global(at, index.getGlobalAsyncIndex().getSettings()).set(at + "type", "async");
      case GLOBAL_UNIQUE_INDEX ->
          global(at, index.getGlobalUniqueIndex().getSettings()).set(at + "unique", true);
      case GLOBAL_VECTOR_KMEANS_TREE_INDEX ->
          vector(at, index.getGlobalVectorKmeansTreeIndex().getVectorSettings());
      case GLOBAL_FULLTEXT_PLAIN_INDEX ->
          fullText(at, "plain", index.getGlobalFulltextPlainIndex().getFulltextSettings());
      case GLOBAL_FULLTEXT_RELEVANCE_INDEX ->
          fullText(at, "relevance", index.getGlobalFulltextRelevanceIndex().getFulltextSettings());
    }
  }

  private Facts global(String at, GlobalIndexSettings settings) {
    partitioning(at, settings.getPartitioningSettings(), settings.getReadReplicasSettings());
    return facts;
  }

  private void vector(String at, KMeansTreeSettings tree) {
    String[] metric = lower(tree.getSettings().getMetric().name()).split("_", 2);
    facts
        .set(at + "type", "vector_kmeans_tree")
        .set(at + metric[0], metric[1])
        .set(at + "vector_type", without("VECTOR_TYPE_", tree.getSettings().getVectorType()))
        .set(at + "vector_dimension", tree.getSettings().getVectorDimension())
        .set(at + "levels", tree.getLevels())
        .set(at + "clusters", tree.getClusters());
  }

  private void fullText(String at, String kind, FulltextIndexSettings settings) {
    facts.set(at + "type", "fulltext_" + kind);
    settings
        .getColumns(0)
        .getAnalyzers()
        .getAllFields()
        .forEach((field, value) ->
            facts.set(at + field.getName(), value.equals(false) ? "" : lower(value.toString())));
  }

  private void columnStore(JsonNode page) {
    facts.set("column_store.partitions", page.get("ColumnShardCount"));
    Map<JsonNode, String> columns = new HashMap<>();
    page.at("/Schema/Columns")
        .forEach(column -> columns.put(column.get("Id"), column.get("Name").asString()));
    for (JsonNode index : page.at("/Schema/Indexes")) {
      String at = "indexes." + index.get("Name").asString() + ".";
      JsonNode column =
          index.has("BloomFilter")
              ? index.at("/BloomFilter/ColumnIds/0")
              : index.findValue("ColumnId");
      facts
          .set(at + "fields", columns.get(column))
          .set(at + "type", lower(index.get("ClassName").asString()).replace("ngramm", "ngram"))
          .set(at + "false_positive_probability", index.findPath("FalsePositiveProbability"))
          .set(at + "ngram_size", index.findPath("NGrammSize"))
          .set(at + "case_sensitive", index.findPath("CaseSensitive"));
    }
  }

  private static String without(String prefix, Enum<?> constant) {
    return lower(constant.name().substring(prefix.length()));
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
