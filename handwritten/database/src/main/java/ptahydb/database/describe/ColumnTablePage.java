package ptahydb.database.describe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ptahydb.kernel.Reason.name;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.engine.table.IndexKinds;
import ptahydb.engine.table.IndexRules;
import ptahydb.engine.table.TtlRules;
import ptahydb.generated.ColumnStorage;
import ptahydb.generated.EpochUnit;
import ptahydb.generated.IndexKind;
import ptahydb.generated.IndexOptions;
import ptahydb.generated.StoreKind;
import ptahydb.generated.TableColumn;
import ptahydb.generated.TableTtl;
import ptahydb.generated.Tier;
import ptahydb.generated.YdbIndex;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.source.Declaration.Scalar;
import ptahydb.kernel.source.Declaration.Sequence;
import ptahydb.kernel.source.Json;

/** The monitoring page of a column table: the only place with its shard count and its indexes. */
final class ColumnTablePage {
  /** HASH_FUNCTION_CONSISTENCY_64, the one that PARTITION BY HASH gives. */
  private static final String YQL_HASH_FUNCTION = "2";

  private static final String USUAL_DATA_CHANNELS = "64";
  private static final String[] INDEX_BODIES = {"BloomFilter", "BloomNGrammFilter", "MinMaxIndex"};

  private final List<Reason> unknown = new ArrayList<>();
  private final Map<String, String> namesById = new HashMap<>();
  private final Map<String, String> definitions = new HashMap<>();
  private final List<String> key;
  private final List<YdbIndex> indexes = new ArrayList<>();
  private final ColumnStorage storage;
  private final Optional<TableTtl> ttl;

  ColumnTablePage(byte[] page) {
    // The page holds a binary ACL inside a string, so it need not be UTF-8. Names are ASCII.
    Declaration json =
        Json.read(new String(page, java.nio.charset.StandardCharsets.ISO_8859_1).getBytes(UTF_8));
    Mapping table =
        object(
            object(Binder.mapping(json), "PathDescription"),
            "ColumnTableDescription",
            "Name ColumnShardCount IsRestore StorageConfig Schema Sharding TtlSettings");
    Mapping schema =
        object(
            table,
            "Schema",
            "Columns Indexes ColumnFamilies KeyColumnNames NextColumnId NextColumnFamilyId Version Options");
    Mapping hashing =
        object(
            object(table, "Sharding", "ColumnShards HashSharding"),
            "HashSharding",
            "Function Columns");
    if (!text(hashing, "Function").equals(YQL_HASH_FUNCTION)) {
      throw Refusal.unsupported("its monitoring page shows no hash key that YQL could give it");
    }
    if (items(schema, "ColumnFamilies").size() > 1
        || !text(object(table, "StorageConfig", "DataChannelCount"), "DataChannelCount")
            .equals(USUAL_DATA_CHANNELS)) {
      unknown.add(Reason.of("it has column families, or a count of data channels of its own"));
    }
    items(schema, "Columns").forEach(column -> column(Binder.mapping(column)));
    items(schema, "Indexes").forEach(index -> index(Binder.mapping(index)));
    indexes.sort(Comparator.comparing(YdbIndex::name));
    key = texts(schema, "KeyColumnNames");
    storage =
        ColumnStorage.SHAPE
            .draft()
            .set(ColumnStorage.STORE, StoreKind.COLUMN)
            .set(ColumnStorage.HASH_COLUMNS, texts(hashing, "Columns"))
            .set(
                ColumnStorage.PARTITIONS,
                read(ColumnStorage.PARTITIONS, text(table, "ColumnShardCount")))
            .build();
    ttl =
        object(table, "TtlSettings", "Version Enabled Disabled")
            .get("Enabled")
            .map(enabled -> ttl(Binder.mapping(enabled)));
  }

  /** What the page holds that no model does. */
  List<Reason> unknown() {
    return unknown;
  }

  List<YdbIndex> indexes() {
    return indexes;
  }

  /** Joins the page to what the table service said, if both speak of the same table. */
  YdbTable complete(YdbTable described, List<String> hashColumns) {
    Map<String, String> columns =
        described.columns().stream()
            .collect(
                Collectors.toMap(TableColumn::name, c -> c.type().kind().spelling() + c.notNull()));
    if (!columns.equals(definitions)
        || !described.key().equals(key)
        || !(hashColumns.isEmpty() || hashColumns.equals(storage.hashColumns()))) {
      throw Refusal.precondition(
          "the table service and the monitoring endpoint disagree about it; read it again");
    }
    return TtlRules.in(
        YdbTable.SHAPE
            .edit(described)
            .set(YdbTable.INDEXES, indexes)
            .set(YdbTable.STORAGE, storage)
            .build(),
        ttl);
  }

  private void column(Mapping column) {
    expect(column, "Id Name Type TypeId TypeInfo NotNull ColumnFamilyId StorageId DefaultValue");
    object(column, "DefaultValue", "");
    namesById.put(text(column, "Id"), text(column, "Name"));
    definitions.put(
        text(column, "Name"),
        text(column, "Type").replaceFirst("\\(.*", "") + text(column, "NotNull").equals("true"));
  }

  private void index(Mapping index) {
    expect(
        index,
        "Id Name StorageId ClassName InheritPortionStorage " + String.join(" ", INDEX_BODIES));
    Optional<IndexKind> kind =
        Arrays.stream(IndexKind.values())
            .filter(known -> known.nativeName().equals(text(index, "ClassName")))
            .findAny();
    Optional<Mapping> body =
        Arrays.stream(INDEX_BODIES)
            .flatMap(member -> index.get(member).stream())
            .map(Binder::mapping)
            .findAny();
    if (kind.isEmpty() || body.isEmpty()) {
      unknown.add(
          Reason.of(
              "index %s is of a kind that this provider does not know", name(text(index, "Name"))));
      return;
    }
    expect(
        body.get(),
        "DataExtractor BitsStorage ColumnId ColumnIds FalsePositiveProbability NGrammSize CaseSensitive");
    List<String> columns =
        Stream.concat(
                texts(body.get(), "ColumnIds").stream(), Stream.of(text(body.get(), "ColumnId")))
            .flatMap(id -> Stream.ofNullable(namesById.get(id)))
            .toList();
    List<Entry> options =
        IndexKinds.options(kind.get()).stream()
            .flatMap(option ->
                body
                    .get()
                    .get(option.facts().nativePaths().getFirst())
                    .map(value -> new Entry(option.key(), value))
                    .stream())
            .toList();
    indexes.add(
        IndexRules.with(
            IndexRules.of(text(index, "Name"), kind.get(), columns, List.of()),
            Binder.bind(IndexOptions.SHAPE, Declaration.mapping(options))));
  }

  private TableTtl ttl(Mapping enabled) {
    int known = unknown.size();
    expect(enabled, "ColumnName ColumnUnit ExpireAfterSeconds Tiers");
    List<Tier> tiers = new ArrayList<>();
    for (Declaration item : items(enabled, "Tiers")) {
      Mapping tier =
          expect(Binder.mapping(item), "ApplyAfterSeconds Delete EvictToExternalStorage");
      String source = text(object(tier, "EvictToExternalStorage", "Storage"), "Storage");
      tiers.add(
          new Tier(
              age(text(tier, "ApplyAfterSeconds")),
              Optional.of(source).filter(path -> !path.isEmpty())));
    }
    if (tiers.isEmpty()) {
      tiers.add(new Tier(age(text(enabled, "ExpireAfterSeconds")), Optional.empty()));
    }
    // The page counts the units from 1, in the spec's order, and has 0 for a date column.
    List<String> units = List.of("1", "2", "3", "4");
    String unit = text(enabled, "ColumnUnit");
    if (unknown.size() > known || !(unit.isEmpty() || unit.equals("0") || units.contains(unit))) {
      throw Refusal.unsupported("its TTL holds a setting that this provider does not know");
    }
    return new TableTtl(
        read(TableTtl.COLUMN, text(enabled, "ColumnName")),
        Optional.of(units.indexOf(unit)).filter(i -> i >= 0).map(List.of(EpochUnit.values())::get),
        tiers,
        Optional.empty());
  }

  private static Duration age(String seconds) {
    return read(Tier.INTERVAL, "PT" + (seconds.isEmpty() ? "0" : seconds) + "S");
  }

  private static <V> V read(Setting<?, V> setting, String text) {
    return Refusal.concerning(setting, () -> setting.type().read(Declaration.text(text)));
  }

  private static Mapping object(Mapping parent, String member) {
    return parent.get(member).map(Binder::mapping).orElse(Declaration.mapping(List.of()));
  }

  private Mapping object(Mapping parent, String member, String members) {
    return expect(object(parent, member), members);
  }

  /** Notes each member of an object that is not among these, which spaces separate. */
  @com.google.errorprone.annotations.CanIgnoreReturnValue
  private Mapping expect(Mapping object, String members) {
    object
        .without(members.split(" ", -1))
        .entries()
        .forEach(entry ->
            unknown.add(Reason.of("its monitoring page holds the member %s", name(entry.key()))));
    return object;
  }

  private static String text(Mapping object, String member) {
    return object.get(member).map(ColumnTablePage::text).orElse("");
  }

  private static String text(Declaration value) {
    return value instanceof Scalar scalar ? scalar.text() : "";
  }

  private static List<Declaration> items(Mapping object, String member) {
    return object.get(member).orElse(object) instanceof Sequence sequence
        ? sequence.items()
        : List.of();
  }

  private static List<String> texts(Mapping object, String member) {
    return items(object, member).stream().map(ColumnTablePage::text).toList();
  }
}
