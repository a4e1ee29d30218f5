package ptahydb.sandbox.rpc;

import java.util.Map;
import java.util.stream.LongStream;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Line;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.table.ColumnStore;
import ptahydb.sandbox.table.LocalIndex;
import ptahydb.sandbox.table.Table;
import ptahydb.sandbox.table.Tier;
import ptahydb.sandbox.value.Wire;
import ptahydb.sandbox.value.YqlType;
import tech.ydb.proto.table.YdbTable.TtlSettings;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The monitoring page that describes a column table, the one place that shows all of it. */
public record DescribePage(Object lock, SchemeTree tree, Release release) {
  public static final String PATH = "/viewer/json/describe";

  private static final int COLUMN_TABLE_PATH_TYPE = 13;
  private static final int HASH_FUNCTION_CONSISTENCY_64 = 2;
  private static final int DATA_CHANNELS = 64;
  private static final int DECIMAL_TYPE_ID = 0x1301;
  private static final long FIRST_TABLET = 72_075_186_224_037_888L;
  private static final double DEFAULT_FALSE_POSITIVES = 0.1;

  public String content(Map<String, String> parameters) {
    MonitoringPage.requireParameters(parameters, "path");
    SchemePath path = SchemePath.of(parameters.getOrDefault("path", ""));
    ObjectNode page = JsonNodeFactory.instance.objectNode();
    ObjectNode description =
        page.put("Status", "StatusSuccess")
            .put("Path", path.toString())
            .putObject("PathDescription");
    description
        .putObject("Self")
        .put("Name", path.name())
        .put("PathType", COLUMN_TABLE_PATH_TYPE)
        .put("CreateFinished", true);
    synchronized (lock) {
      Table table = tree.get(path, Table.class);
      ColumnStore store =
          table.columnStore().orElseThrow(() -> Failure.unsupported("this page for a row table"));
      table(description.putObject("ColumnTableDescription").put("Name", path.name()), table, store);
    }
    return page.toString();
  }

  private void table(ObjectNode json, Table table, ColumnStore store) {
    json.put("ColumnShardCount", store.shards())
        .putObject("StorageConfig")
        .put("DataChannelCount", DATA_CHANNELS);
    ObjectNode sharding = json.putObject("Sharding");
    ArrayNode tablets = sharding.putArray("ColumnShards");
    LongStream.range(0, store.shards())
        .forEach(shard -> tablets.add(Long.toString(FIRST_TABLET + shard)));
    store
        .hashKey()
        .forEach(
            sharding
                    .putObject("HashSharding")
                    .put("Function", HASH_FUNCTION_CONSISTENCY_64)
                    .putArray("Columns")
                ::add);

    ObjectNode schema =
        json.putObject("Schema").put("NextColumnId", store.nextId()).put("Version", "1");
    schema.putObject("Options").put("SchemeNeedActualization", false);
    table.rows().key().forEach(schema.putArray("KeyColumnNames")::add);
    ArrayNode columns = schema.putArray("Columns");
    Table.types(table.columns())
        .forEach((name, type) ->
            column(columns.addObject().put("Id", store.idOf(name)).put("Name", name), type));
    store.indexes().forEach(index -> index(schema.withArray("Indexes").addObject(), index, store));
    if (release.before(Line.V26_2)) {
      schema
          .put("NextColumnFamilyId", 1)
          .putArray("ColumnFamilies")
          .addObject()
          .put("Id", 0)
          .put("Name", "default");
      columns.forEach(column -> ((ObjectNode) column).put("ColumnFamilyId", 0));
    } else {
      json.put("IsRestore", false);
    }
    if (store.hadTtl()) {
      ttl(json.putObject("TtlSettings").put("Version", "1"), table.ttl());
    }
  }

  private static void column(ObjectNode json, YqlType type) {
    json.put("Type", type.required().toString())
        .put("NotNull", !type.nullable())
        .put("StorageId", "")
        .putObject("DefaultValue");
    if (type.required() instanceof YqlType.Decimal(int precision, int scale)) {
      json.put("TypeId", DECIMAL_TYPE_ID)
          .putObject("TypeInfo")
          .put("DecimalPrecision", precision)
          .put("DecimalScale", scale);
    } else {
      json.put("TypeId", Wire.type(type.required()).getTypeIdValue());
    }
  }

  /** A bloom filter always shows its probability; an n-gram filter only the one it was given. */
  private static void index(ObjectNode json, LocalIndex index, ColumnStore store) {
    boolean filter = index.kind() != LocalIndex.Kind.MIN_MAX;
    int column = store.idOf(index.column());
    json.put("Id", store.idOf(index))
        .put("Name", index.name())
        .put("StorageId", filter ? "__DEFAULT" : "__LOCAL_METADATA")
        .put("InheritPortionStorage", filter);
    ObjectNode settings =
        switch (index.kind()) {
          case BLOOM_FILTER -> {
            ObjectNode bloom = json.put("ClassName", "BLOOM_FILTER").putObject("BloomFilter");
            bloom
                .put("FalsePositiveProbability", DEFAULT_FALSE_POSITIVES)
                .putArray("ColumnIds")
                .add(column);
            yield bloom;
          }
          case BLOOM_NGRAM_FILTER ->
              json.put("ClassName", "BLOOM_NGRAMM_FILTER")
                  .putObject("BloomNGrammFilter")
                  .put("ColumnId", column)
                  .put("CaseSensitive", index.caseSensitive().orElse(true));
          case MIN_MAX ->
              json.put("ClassName", "MIN_MAX").putObject("MinMaxIndex").put("ColumnId", column);
        };
    index.falsePositives().ifPresent(share -> settings.put("FalsePositiveProbability", share));
    index.ngramSize().ifPresent(size -> settings.put("NGrammSize", size));
    settings.putObject("DataExtractor").put("ClassName", "DEFAULT");
    if (filter) {
      settings.putObject("BitsStorage").put("ClassName", "SIMPLE_STRING");
    }
  }

  private static void ttl(ObjectNode json, TtlSettings ttl) {
    if (Tier.of(ttl).isEmpty()) {
      json.putObject("Disabled");
      return;
    }
    ObjectNode enabled =
        json.putObject("Enabled").put("ColumnName", ttl.getDateTypeColumn().getColumnName());
    if (ttl.hasValueSinceUnixEpoch()) {
      enabled
          .put("ColumnName", ttl.getValueSinceUnixEpoch().getColumnName())
          .put("ColumnUnit", ttl.getValueSinceUnixEpoch().getColumnUnitValue());
    }
    for (Tier tier : Tier.of(ttl)) {
      ObjectNode entry =
          enabled
              .withArray("Tiers")
              .addObject()
              .put("ApplyAfterSeconds", Integer.toUnsignedLong(tier.seconds()));
      tier.storage()
          .ifPresentOrElse(
              path -> entry.putObject("EvictToExternalStorage").put("Storage", path.toString()),
              () -> entry.putObject("Delete"));
    }
  }
}
