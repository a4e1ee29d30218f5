package ptahydb.sandbox.table;

import static java.util.Objects.requireNonNull;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SCHEME_ERROR;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Fields;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.Line;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.Wire;
import ptahydb.sandbox.value.YqlType;
import tech.ydb.proto.table.YdbTable.AlterTableRequest;
import tech.ydb.proto.table.YdbTable.ColumnMeta;
import tech.ydb.proto.table.YdbTable.CreateTableRequest;
import tech.ydb.proto.table.YdbTable.DescribeTableResult;
import tech.ydb.proto.table.YdbTable.DescribeTableResultOrBuilder;
import tech.ydb.proto.table.YdbTable.RenameIndexItem;
import tech.ydb.proto.table.YdbTable.StoreType;
import tech.ydb.proto.table.YdbTable.TtlSettings;

/** What a column table has that a row table lacks, and what it refuses that a row table takes. */
public final class ColumnStore {
  private static final long DEFAULT_SHARDS = 64;

  /** What a column table of 25.1 cannot store. The documentation of later lines lists all three. */
  private static final Set<YqlType> LATER_TYPES =
      Set.of(Primitive.BOOL, Primitive.INTERVAL, Primitive.DYNUMBER);

  private static final Set<YqlType> TTL_COUNTS = Set.of(Primitive.UINT32, Primitive.UINT64);

  private final Release release;
  private final long shards;
  private final List<String> hashKey;
  private final SortedMap<String, LocalIndex> indexes = new TreeMap<>();

  /** Columns and indexes take their ids from one counter, and no id is used twice. */
  private final Map<String, Integer> columnIds = new HashMap<>();

  private final Map<String, Integer> indexIds = new HashMap<>();
  private int nextId = 1;
  private boolean hadTtl;

  ColumnStore(CreateTableRequest request, Release release) {
    var partitioning = request.getPartitioningSettings();
    Failure.refuseIf(
        request.hasUniformPartitions()
            || request.hasPartitionAtKeys()
            || request.hasReadReplicasSettings()
            || request.getKeyBloomFilterValue() != 0
            || request.getIndexesCount() > 0
            || !partitioning.toBuilder()
                .clearPartitionBy()
                .clearMinPartitionsCount()
                .getAllFields()
                .isEmpty(),
        GENERIC_ERROR,
        "A global index or a setting of row tables is not supported for column tables");
    Fields.refuse(request, "column_families");
    List<String> key = request.getPrimaryKeyList();
    this.release = release;
    this.shards =
        partitioning.getMinPartitionsCount() == 0
            ? DEFAULT_SHARDS
            : partitioning.getMinPartitionsCount();
    this.hashKey =
        partitioning.getPartitionByCount() == 0 ? key : partitioning.getPartitionByList();
    Failure.refuseIf(
        !key.containsAll(hashKey),
        SCHEME_ERROR,
        "sharding column name have to been primary key column");
    for (ColumnMeta column : request.getColumnsList()) {
      checkColumn(column);
      Failure.refuseIf(
          key.contains(column.getName()) && column.getType().hasOptionalType(),
          SCHEME_ERROR,
          "Nullable key column '" + column.getName() + "'");
    }
  }

  public long shards() {
    return shards;
  }

  public List<String> hashKey() {
    return hashKey;
  }

  public Collection<LocalIndex> indexes() {
    return indexes.values();
  }

  public int idOf(String column) {
    return requireNonNull(columnIds.get(column));
  }

  public int idOf(LocalIndex index) {
    return requireNonNull(indexIds.get(index.name()));
  }

  public int nextId() {
    return nextId;
  }

  /** A removed TTL stays on the monitoring page, as a disabled one. */
  public boolean hadTtl() {
    return hadTtl;
  }

  void add(LocalIndex index, List<ColumnMeta> columns) {
    YqlType type = Table.types(columns).get(index.column());
    if (type == null) {
      throw new Failure(SCHEME_ERROR, "Unknown column '" + index.column() + "'");
    }
    index.check(type.required(), release);
    put(index, nextId);
    nextId++;
  }

  /** Checks an alteration before it runs, and makes the changes that concern only indexes. */
  void alter(AlterTableRequest request) {
    Fields.refuse(
        request,
        "alter_columns",
        "add_column_families",
        "alter_column_families",
        "alter_storage_settings");
    Failure.refuseIf(
        request.hasAlterPartitioningSettings()
            || request.hasSetReadReplicasSettings()
            || request.getSetKeyBloomFilterValue() != 0
            || request.getAddIndexesCount() > 0,
        BAD_REQUEST,
        "A global index or a setting of row tables is not supported for column tables");
    request.getAddColumnsList().forEach(this::checkColumn);
    Failure.refuseIf(
        indexes().stream().map(LocalIndex::column).anyMatch(request.getDropColumnsList()::contains),
        SCHEME_ERROR,
        "Cannot drop a column that a local index reads");
    request.getDropIndexesList().forEach(name -> indexes.remove(existing(name).name()));
    for (RenameIndexItem rename : request.getRenameIndexesList()) {
      LocalIndex index = existing(rename.getSourceName());
      put(index.renamed(rename.getDestinationName()), idOf(index));
      indexes.remove(index.name());
    }
  }

  /** Takes a new definition, unless its TTL is one that a column table cannot have. */
  void accept(DescribeTableResultOrBuilder table) {
    if (table.hasTtlSettings()) {
      checkTtl(table);
      hadTtl = true;
    }
    Set<String> names = Table.types(table.getColumnsList()).keySet();
    columnIds.keySet().retainAll(names);
    names.forEach(name -> columnIds.computeIfAbsent(name, _ -> nextId++));
  }

  /** The table service leaves out the shard count and the local indexes. */
  DescribeTableResult describe(DescribeTableResult table) {
    var described =
        DescribeTableResult.newBuilder()
            .addAllPrimaryKey(table.getPrimaryKeyList())
            .putAllAttributes(table.getAttributesMap())
            .setStoreType(StoreType.STORE_TYPE_COLUMN);
    described.getPartitioningSettingsBuilder().addAllPartitionBy(hashKey);
    for (ColumnMeta column : table.getColumnsList()) {
      boolean marked = !column.getType().hasOptionalType() && !release.before(Line.V26_2);
      described.addColumns(marked ? column.toBuilder().setNotNull(true).build() : column);
    }
    if (table.hasTtlSettings()) {
      TtlSettings ttl = table.getTtlSettings();
      described.setTtlSettings(Tier.tiered(ttl) ? ttl.toBuilder().clearMode().build() : ttl);
    }
    return described.build();
  }

  private void checkColumn(ColumnMeta column) {
    YqlType type = Wire.type(column.getType()).required();
    Failure.refuseIf(
        column.hasFromLiteral() || column.hasFromSequence(),
        GENERIC_ERROR,
        "Default values are not supported in column tables");
    Failure.refuseIf(
        release.line() == Line.V25_1 && LATER_TYPES.contains(type),
        SCHEME_ERROR,
        "Type '%s' specified for column '%s' is not supported".formatted(type, column.getName()));
  }

  private void checkTtl(DescribeTableResultOrBuilder table) {
    TtlSettings ttl = table.getTtlSettings();
    String column = TableSettings.ttlColumn(ttl);
    Failure.refuseIf(
        !table.getPrimaryKey(0).equals(column),
        SCHEME_ERROR,
        "Haven't MAX-index for TTL column and TTL column is not first column in primary key");
    Failure.refuseIf(
        ttl.hasValueSinceUnixEpoch()
            && !TTL_COUNTS.contains(Table.types(table.getColumnsList()).get(column)),
        SCHEME_ERROR,
        "Unsupported column type for TTL in column tables");
    Failure.refuseIf(
        Tier.tiered(ttl) && !release.has(Flag.TIERING),
        PRECONDITION_FAILED,
        "Tiering functionality is disabled for OLAP tables");
    List<Tier> tiers = Tier.of(ttl);
    for (int i = 1; i < tiers.size(); i++) {
      Failure.refuseIf(
          tiers.get(i - 1).storage().isEmpty()
              || tiers.get(i - 1).seconds() >= tiers.get(i).seconds(),
          SCHEME_ERROR,
          "Tiers must come in the order of their intervals, and only the last may delete");
    }
  }

  private void put(LocalIndex index, int id) {
    Failure.refuseIf(
        indexes.putIfAbsent(index.name(), index) != null,
        SCHEME_ERROR,
        "Index '" + index.name() + "' already exists");
    indexIds.put(index.name(), id);
  }

  private LocalIndex existing(String name) {
    return Optional.ofNullable(indexes.get(name))
        .orElseThrow(() -> new Failure(SCHEME_ERROR, "Index '" + name + "' does not exist"));
  }
}
