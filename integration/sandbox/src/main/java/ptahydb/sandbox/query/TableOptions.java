package ptahydb.sandbox.query;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import ptahydb.sandbox.core.Fields;
import ptahydb.sandbox.core.Line;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.table.Table;
import ptahydb.sandbox.table.Tier;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.Wire;
import ptahydb.sandbox.value.YqlType;
import ptahydb.sandbox.yql.Expr;
import tech.ydb.proto.table.YdbTable.AlterTableRequest;
import tech.ydb.proto.table.YdbTable.ColumnFamily;
import tech.ydb.proto.table.YdbTable.CreateTableRequest;
import tech.ydb.proto.table.YdbTable.ReadReplicasSettings;
import tech.ydb.proto.table.YdbTable.StoreType;
import tech.ydb.proto.table.YdbTable.TtlSettings;
import tech.ydb.proto.table.YdbTable.ValueSinceUnixEpochModeSettings.Unit;

/** Restates the settings of a table, an index or a family as fields of the native request. */
final class TableOptions {
  private static final Pattern REPLICAS = Pattern.compile("(?i)(PER|ANY)_AZ:(\\d{1,9})");

  private TableOptions() {}

  /** Applies a setting that both a table and an index take. */
  static void common(SettingValue value, AlterTableRequest.Builder request) {
    switch (value.name()) {
      case "auto_partitioning_by_size" ->
          request.getAlterPartitioningSettingsBuilder().setPartitioningBySize(value.status());
      case "auto_partitioning_by_load" ->
          request.getAlterPartitioningSettingsBuilder().setPartitioningByLoad(value.status());
      case "auto_partitioning_partition_size_mb" ->
          request.getAlterPartitioningSettingsBuilder().setPartitionSizeMb(value.positive());
      case "auto_partitioning_min_partitions_count" ->
          request.getAlterPartitioningSettingsBuilder().setMinPartitionsCount(value.positive());
      case "auto_partitioning_max_partitions_count" ->
          request.getAlterPartitioningSettingsBuilder().setMaxPartitionsCount(value.positive());
      case "read_replicas_settings" -> request.setSetReadReplicasSettings(replicas(value));
      default -> throw value.unknown();
    }
  }

  static void alterable(SettingValue value, AlterTableRequest.Builder request) {
    switch (value.name()) {
      case "key_bloom_filter" -> request.setSetKeyBloomFilter(value.status());
      case "store_external_blobs" ->
          request.getAlterStorageSettingsBuilder().setStoreExternalBlobs(value.status());
      case "ttl" -> request.setSetTtlSettings(ttl(value));
      case "uniform_partitions", "partition_at_keys", "store" ->
          throw value.refused(value.name().toUpperCase(Locale.ROOT) + " alter is not supported");
      default -> common(value, request);
    }
  }

  /** Applies a setting of CREATE TABLE to a request that already has its columns and key. */
  static void initial(SettingValue value, CreateTableRequest.Builder request) {
    switch (value.name()) {
      case "uniform_partitions", "partition_at_keys" -> layout(value, request);
      case "store" ->
          request.setStoreType(
              value.choose(
                  value.word(),
                  Map.of("row", StoreType.STORE_TYPE_ROW, "column", StoreType.STORE_TYPE_COLUMN)));
      default -> {
        var set = AlterTableRequest.newBuilder();
        alterable(value, set);
        request
            .mergePartitioningSettings(set.getAlterPartitioningSettings())
            .mergeStorageSettings(set.getAlterStorageSettings());
        if (set.getSetKeyBloomFilterValue() != 0) {
          request.setKeyBloomFilter(set.getSetKeyBloomFilter());
        }
        if (set.hasSetReadReplicasSettings()) {
          request.setReadReplicasSettings(set.getSetReadReplicasSettings());
        }
        if (set.hasSetTtlSettings()) {
          request.setTtlSettings(set.getSetTtlSettings());
        }
      }
    }
  }

  static ColumnFamily family(String name, List<SettingValue> values, Release release) {
    var family = ColumnFamily.newBuilder().setName(name);
    for (SettingValue value : values) {
      switch (value.name()) {
        case "data" -> family.getDataBuilder().setMedia(value.text());
        case "compression" ->
            family.setCompression(
                value.choose(
                    value.text(),
                    Map.of(
                        "off",
                        ColumnFamily.Compression.COMPRESSION_NONE,
                        "lz4",
                        ColumnFamily.Compression.COMPRESSION_LZ4)));
        case "cache_mode" -> {
          if (release.before(Line.V25_3)) {
            throw value.unknown();
          }
          long mode = value.choose(value.text(), Map.of("regular", 1L, "in_memory", 2L));
          family.setUnknownFields(Fields.newer(Fields.FAMILY_CACHE_MODE, mode));
        }
        default -> throw value.unknown();
      }
    }
    return family.build();
  }

  private static void layout(SettingValue value, CreateTableRequest.Builder request) {
    if (request.hasUniformPartitions() || request.hasPartitionAtKeys()) {
      throw value.refused(
          "Uniform partitions and partitions at keys settings are mutually exclusive");
    }
    if (value.name().equals("uniform_partitions")) {
      request.setUniformPartitions(value.count());
      return;
    }
    Map<String, YqlType> types = Table.types(request.getColumnsList());
    List<YqlType> key =
        request.getPrimaryKeyList().stream()
            .map(name -> requireNonNull(types.get(name)).optional())
            .toList();
    for (Expr point : items(value.setting().value())) {
      List<Expr> parts = items(point);
      if (parts.size() > key.size()) {
        throw value.invalid("split points no longer than the key");
      }
      List<Object> values =
          IntStream.range(0, parts.size())
              .mapToObj(i -> value.part(parts.get(i)).as(key.get(i)))
              .toList();
      request
          .getPartitionAtKeysBuilder()
          .addSplitPoints(Wire.typed(new YqlType.Tuple(key.subList(0, parts.size())), values));
    }
  }

  private static List<Expr> items(Expr expr) {
    return expr instanceof Expr.Tuple tuple ? tuple.items() : List.of(expr);
  }

  private static ReadReplicasSettings replicas(SettingValue value) {
    Matcher parts = REPLICAS.matcher(value.text());
    if (!parts.matches()) {
      throw value.invalid("PER_AZ:<count> or ANY_AZ:<count>");
    }
    long count = Long.parseLong(parts.group(2));
    var replicas = ReadReplicasSettings.newBuilder();
    return (parts.group(1).equalsIgnoreCase("PER")
            ? replicas.setPerAzReadReplicasCount(count)
            : replicas.setAnyAzReadReplicasCount(count))
        .build();
  }

  private static TtlSettings ttl(SettingValue value) {
    List<SettingValue> parts =
        ((Expr.Call) value.setting().value()).arguments().stream().map(value::part).toList();
    List<Tier> tiers = new ArrayList<>();
    for (Expr tier : items(parts.getFirst().setting().value())) {
      List<SettingValue> stated = items(tier).stream().map(value::part).toList();
      tiers.add(
          new Tier(
              (int) stated.getFirst().seconds(Primitive.INTERVAL),
              stated.stream().skip(1).findFirst().map(source -> SchemePath.of(source.word()))));
    }
    String column = parts.get(1).word();
    var ttl = TtlSettings.newBuilder();
    if (parts.size() == 2) {
      ttl.getDateTypeColumnBuilder().setColumnName(column);
    } else {
      Unit unit =
          value.choose(
              parts.getLast().word(),
              Map.of(
                  "seconds",
                  Unit.UNIT_SECONDS,
                  "milliseconds",
                  Unit.UNIT_MILLISECONDS,
                  "microseconds",
                  Unit.UNIT_MICROSECONDS,
                  "nanoseconds",
                  Unit.UNIT_NANOSECONDS));
      ttl.getValueSinceUnixEpochBuilder().setColumnName(column).setColumnUnit(unit);
    }
    return Tier.into(ttl.build(), tiers);
  }
}
