package ptahydb.sandbox.table;

import static java.util.Objects.requireNonNull;
import static ptahydb.sandbox.value.Null.NULL;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SCHEME_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.UNSUPPORTED;

import com.google.protobuf.Descriptors.FieldDescriptor;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Fields;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.Line;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.SchemeObject;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.Wire;
import ptahydb.sandbox.value.YqlType;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;
import tech.ydb.proto.table.YdbTable.AlterTableRequest;
import tech.ydb.proto.table.YdbTable.ChangefeedDescription;
import tech.ydb.proto.table.YdbTable.ColumnMeta;
import tech.ydb.proto.table.YdbTable.CreateTableRequest;
import tech.ydb.proto.table.YdbTable.DescribeTableResult;
import tech.ydb.proto.table.YdbTable.DescribeTableResultOrBuilder;
import tech.ydb.proto.table.YdbTable.RenameIndexItem;
import tech.ydb.proto.table.YdbTable.SequenceDescription;
import tech.ydb.proto.table.YdbTable.StoreType;
import tech.ydb.proto.table.YdbTable.TableIndex;
import tech.ydb.proto.table.YdbTable.TableIndexDescription;
import tech.ydb.proto.table.YdbTable.TtlSettings;

/**
 * A row or a column table. YQL and the table service both change it through the native requests.
 */
public final class Table implements SchemeObject {
  private static final int MAX_INDEXES = 20;
  private static final int MAX_CHANGEFEEDS = 5;
  private static final String REPLICA = "__async_replica";

  private final Release release;
  private final RowStore rows;
  private final Optional<ColumnStore> columnStore;
  private final SortedMap<String, Index> indexes = new TreeMap<>();
  private final Map<String, BigDecimal> nextSerial = new HashMap<>();
  private final SortedMap<String, ChangefeedDescription> changefeeds = new TreeMap<>();
  private final long startingPartitions;
  private DescribeTableResult definition;
  private List<TableIndexDescription> building = List.of();
  private long version;

  public Table(CreateTableRequest request, Release release) {
    Fields.refuse(request, "compaction_policy", "tiering", "temporary");
    if (!request.getProfile().getAllFields().isEmpty()) {
      throw Failure.unsupported("table profiles");
    }
    columnStore =
        request.getStoreType() == StoreType.STORE_TYPE_COLUMN
            ? Optional.of(new ColumnStore(request, release))
            : Optional.empty();
    List<String> key = request.getPrimaryKeyList();
    Failure.refuseIf(key.isEmpty(), BAD_REQUEST, "At least one primary key should be specified");
    var table = TableSettings.defaults().addAllPrimaryKey(key);
    var settings = new TableSettings(table, release, SCHEME_ERROR);
    if (columnStore.isEmpty()) {
      settings.apply(settingsOf(request));
    }
    request.getColumnsList().forEach(new Columns(table, release, SCHEME_ERROR)::add);
    Columns.checkKey(table, key, SCHEME_ERROR);
    if (request.hasTtlSettings()) {
      settings.ttl(request.getTtlSettings());
    }
    Map<String, YqlType> types = types(table.getColumnsList());
    long partitions =
        StartingLayout.partitions(
            request, key.stream().map(name -> requireNonNull(types.get(name))).toList());
    if (request.getPartitioningSettings().getMinPartitionsCount() == 0) {
      table.getPartitioningSettingsBuilder().setMinPartitionsCount(partitions);
    }
    this.release = release;
    this.startingPartitions = partitions;
    this.definition = accepted(table);
    this.rows = new RowStore(key);
    request.getIndexesList().forEach(index -> addIndex(index, SCHEME_ERROR));
    for (ColumnMeta column : columns()) {
      SequenceDescription sequence = column.getFromSequence();
      if (sequence.hasSetVal()) {
        long skipped = sequence.getSetVal().getNextUsed() ? sequence.getIncrement() : 0;
        nextSerial.put(
            column.getName(),
            BigDecimal.valueOf(sequence.getSetVal().getNextValue())
                .add(BigDecimal.valueOf(skipped)));
      }
    }
  }

  /**
   * A copy with the attributes and no index. It records where each sequence stands, which the
   * description of a table that is in use does not show.
   */
  public Table(Table source) {
    if (source.columnStore.isPresent()) {
      throw Failure.unsupported("copying a column table");
    }
    release = source.release;
    startingPartitions = source.startingPartitions;
    columnStore = Optional.empty();
    rows = new RowStore(source.rows.key());
    source.rows.latest().forEach(row -> rows.cellOf(row).commit(0, _ -> Optional.of(row)));
    nextSerial.putAll(source.nextSerial);
    var table = source.definition.toBuilder();
    for (ColumnMeta.Builder column : table.getColumnsBuilderList()) {
      if (column.hasFromSequence()) {
        SequenceDescription sequence = column.getFromSequence();
        BigDecimal next =
            nextSerial.getOrDefault(column.getName(), BigDecimal.valueOf(sequence.getStartValue()));
        boolean usedUp = next.compareTo(BigDecimal.valueOf(sequence.getMaxValue())) > 0;
        column
            .getFromSequenceBuilder()
            .getSetValBuilder()
            .setNextValue(usedUp ? sequence.getMaxValue() : next.longValue())
            .setNextUsed(usedUp);
      }
    }
    definition = table.build();
  }

  /** Refuses what YDB gets wrong when one request moves this table to where another just was. */
  public void checkTakingThePlaceOf(Table leaving) {
    if (columns().stream().anyMatch(ColumnMeta::hasFromSequence)) {
      throw Failure.unsupported("moving a sequence under a path that the same request frees");
    }
    if (release.line() != Line.V26_2 && !leaving.indexes.keySet().containsAll(indexes.keySet())) {
      throw Failure.unsupported("this swap of tables with other indexes, which crashes older YDB");
    }
  }

  @Override
  public void moved() {
    version++;
  }

  /** Restates the settings of a creation as the alteration that sets them. */
  private static AlterTableRequest settingsOf(CreateTableRequest request) {
    var settings =
        AlterTableRequest.newBuilder()
            .setAlterPartitioningSettings(request.getPartitioningSettings())
            .setSetKeyBloomFilter(request.getKeyBloomFilter())
            .setAlterStorageSettings(request.getStorageSettings())
            .addAllAddColumnFamilies(request.getColumnFamiliesList())
            .putAllAlterAttributes(request.getAttributesMap());
    if (request.hasReadReplicasSettings()) {
      settings.setSetReadReplicasSettings(request.getReadReplicasSettings());
    }
    return settings.build();
  }

  public static SequencedMap<String, YqlType> types(List<ColumnMeta> columns) {
    var types = new LinkedHashMap<String, YqlType>();
    columns.forEach(column -> types.put(column.getName(), Wire.type(column.getType())));
    return types;
  }

  @Override
  public Entry.Type entryType() {
    return columnStore.isPresent() ? Entry.Type.COLUMN_TABLE : Entry.Type.TABLE;
  }

  @Override
  public void dropped() {
    version++;
  }

  @Override
  public String contents() {
    return new TreeMap<>(definition.getAttributesMap())
        + " "
        + changefeeds.values().stream()
            .map(Object::toString)
            .filter(feed -> !feed.contains("__async_replication"))
            .toList();
  }

  @Override
  public Set<String> parts() {
    return changefeeds.keySet();
  }

  /** The sandbox never splits a table, so it keeps these. */
  public long startingPartitions() {
    return startingPartitions;
  }

  public void addChangefeed(ChangefeedDescription feed) {
    Failure.refuseIf(
        columnStore.isPresent(), PRECONDITION_FAILED, "Column tables take no changefeeds");
    SchemeTree.checkName(feed.getName());
    Failure.refuseIf(
        indexes.containsKey(feed.getName()) || changefeeds.containsKey(feed.getName()),
        SCHEME_ERROR,
        "Check failed: path part '"
            + feed.getName()
            + "', error: path exist, request doesn't accept it");
    Failure.refuseIf(
        changefeeds.size() == MAX_CHANGEFEEDS,
        PRECONDITION_FAILED,
        "cdc streams count has reached maximum value in the table");
    changefeeds.put(feed.getName(), feed);
  }

  /** A replica takes no write and no alteration, until its replication is failed over. */
  public void setReplica(boolean replica) {
    var table = definition.toBuilder().removeAttributes(REPLICA);
    definition = (replica ? table.putAttributes(REPLICA, "true") : table).build();
  }

  public void refuseReplica() {
    Failure.refuseIf(
        definition.containsAttributes(REPLICA), SCHEME_ERROR, "path is an async replica table");
  }

  public void dropChangefeed(String name) {
    Failure.refuseIf(
        changefeeds.remove(name) == null, SCHEME_ERROR, "Changefeed '" + name + "' does not exist");
  }

  public Optional<ColumnStore> columnStore() {
    return columnStore;
  }

  public TtlSettings ttl() {
    return definition.getTtlSettings();
  }

  public void addLocalIndex(LocalIndex index) {
    columnStore
        .orElseThrow(() -> Failure.unsupported("local indexes of row tables"))
        .add(index, columns());
    version++;
  }

  public DescribeTableResult describe() {
    if (columnStore.isPresent()) {
      return columnStore.get().describe(definition);
    }
    return definition.toBuilder()
        .addAllIndexes(indexes.values().stream().map(Index::describe).toList())
        .addAllIndexes(building)
        .addAllChangefeeds(changefeeds.values())
        .build();
  }

  public Optional<DescribeTableResult> describeIndexTable(String index) {
    return index(index).map(found -> found.describeImplementation(definition));
  }

  public List<ColumnMeta> columns() {
    return definition.getColumnsList();
  }

  public RowStore rows() {
    return rows;
  }

  public Collection<Index> indexes() {
    return indexes.values();
  }

  public Optional<Index> index(String name) {
    return Optional.ofNullable(indexes.get(name));
  }

  /** Describes an index as building, until {@link #endBuild}. No query can read through it. */
  public void startBuild(TableIndex index) {
    building =
        List.of(
            Index.build(index, definition, List.of(), BAD_REQUEST).describe().toBuilder()
                .setStatus(TableIndexDescription.Status.STATUS_BUILDING)
                .build());
  }

  public void endBuild() {
    building = List.of();
  }

  long version() {
    return version;
  }

  /** Applies an alteration whole or not at all. The request has no field for DROP DEFAULT. */
  public void alter(AlterTableRequest request, Set<String> droppedDefaults) {
    Fields.refuse(request, "add_changefeeds", "drop_changefeeds");
    refuseReplica();
    int indexChanges =
        request.getAddIndexesCount()
            + request.getDropIndexesCount()
            + request.getRenameIndexesCount();
    Set<String> kinds =
        request.getAllFields().keySet().stream()
            .map(FieldDescriptor::getName)
            .filter(field -> !Set.of("session_id", "path", "operation_params").contains(field))
            .map(field ->
                field.endsWith("_indexes") || field.endsWith("_attributes") ? field : "table")
            .collect(Collectors.toCollection(HashSet::new));
    if (!droppedDefaults.isEmpty()) {
      kinds.add("table");
    }
    Failure.refuseIf(kinds.isEmpty(), BAD_REQUEST, "Empty alter");
    Failure.refuseIf(kinds.size() > 1, UNSUPPORTED, "Mixed alter is unsupported");
    Failure.refuseIf(
        indexChanges > 1,
        UNSUPPORTED,
        "Only one index can be added, removed or renamed by one operation");
    columnStore.ifPresent(store -> store.alter(request));
    if (indexChanges == 0) {
      redefine(request, droppedDefaults);
    } else if (columnStore.isEmpty()) {
      alterIndexes(request);
    }
    version++;
  }

  private void alterIndexes(AlterTableRequest request) {
    for (TableIndex index : request.getAddIndexesList()) {
      Failure.refuseIf(
          index.hasGlobalUniqueIndex() && !release.has(Flag.ADD_UNIQUE_INDEX),
          BAD_REQUEST,
          "Adding a unique index to an existing table is disabled");
      addIndex(index, BAD_REQUEST);
    }
    request
        .getDropIndexesList()
        .forEach(name -> indexes.remove(existing(name).declaration().getName()));
    request.getRenameIndexesList().forEach(this::renameIndex);
  }

  public void alterIndex(String name, AlterTableRequest change) {
    Index index = existing(name);
    Failure.refuseIf(
        index.searches(), GENERIC_ERROR, "Only index with one impl table is supported");
    var settings = index.settings().toBuilder();
    new TableSettings(settings, release, BAD_REQUEST).apply(change);
    indexes.put(name, new Index(index.declaration(), settings.build(), index.rows()));
  }

  public void alterSequence(String name, Map<String, Long> options, boolean restart) {
    var table = definition.toBuilder();
    ColumnMeta.Builder column =
        table.getColumnsBuilderList().stream()
            .filter(each -> each.getFromSequence().getName().equals(name))
            .findAny()
            .orElseThrow(
                () -> new Failure(SCHEME_ERROR, "The table has no sequence '" + name + "'"));
    SequenceDescription sequence = Sequences.altered(column.getFromSequence(), options, restart);
    nextSerial.putIfAbsent(
        column.getName(), BigDecimal.valueOf(column.getFromSequence().getStartValue()));
    // YDB replays a recorded restart on every later alteration (25.1 and 26.2).
    if (sequence.hasSetVal()) {
      nextSerial.put(column.getName(), BigDecimal.valueOf(sequence.getSetVal().getNextValue()));
    }
    column.setFromSequence(sequence);
    definition = table.build();
  }

  /** Adds the default of each column the row leaves out. A rollback does not return a Serial. */
  Row withDefaults(Row given) {
    Map<String, Object> values = new HashMap<>(given.values());
    for (ColumnMeta column : columns()) {
      if (column.hasFromLiteral()) {
        values.computeIfAbsent(column.getName(), _ -> Wire.decode(column.getFromLiteral()));
      } else if (column.hasFromSequence()) {
        values.computeIfAbsent(column.getName(), _ -> takeSerial(column));
      }
    }
    return new Row(values);
  }

  private BigDecimal takeSerial(ColumnMeta column) {
    SequenceDescription sequence = column.getFromSequence();
    BigDecimal value =
        nextSerial.getOrDefault(column.getName(), BigDecimal.valueOf(sequence.getStartValue()));
    Failure.refuseIf(
        value.compareTo(BigDecimal.valueOf(sequence.getMaxValue())) > 0,
        SCHEME_ERROR,
        "Sequence '" + sequence.getName() + "' doesn't have any more values available");
    nextSerial.put(column.getName(), value.add(BigDecimal.valueOf(sequence.getIncrement())));
    return ((Primitive) Wire.type(column.getType()).required()).wrap(value);
  }

  private void redefine(AlterTableRequest request, Set<String> droppedDefaults) {
    var table = definition.toBuilder();
    var settings = new TableSettings(table, release, BAD_REQUEST);
    var columns = new Columns(table, release, BAD_REQUEST);
    settings.apply(request);
    Map<String, Object> filled = new HashMap<>();
    for (ColumnMeta column : request.getAddColumnsList()) {
      checkAddition(column, request);
      columns.add(column);
      filled.put(
          column.getName(), column.hasFromLiteral() ? Wire.decode(column.getFromLiteral()) : NULL);
    }
    request.getAlterColumnsList().forEach(columns::alter);
    droppedDefaults.forEach(columns::dropDefault);
    request.getDropColumnsList().forEach(name -> columns.drop(name, indexes()));
    if (request.hasSetTtlSettings()) {
      settings.ttl(request.getSetTtlSettings());
    } else if (request.hasDropTtlSettings()) {
      table.clearTtlSettings();
    }
    definition = accepted(table);
    // Writing NULL too hides what a dropped column of the same name left behind.
    if (!filled.isEmpty()) {
      Stream.concat(Stream.of(rows), indexes().stream().map(Index::rows))
          .forEach(store -> store.rewrite(row -> row.with(new Row(filled))));
    }
  }

  private DescribeTableResult accepted(DescribeTableResult.Builder table) {
    refuseTtl(table, indexes().stream().anyMatch(Index::searches));
    Failure.refuseIf(
        columnStore.isEmpty() && Tier.tiered(table.getTtlSettings()),
        BAD_REQUEST,
        "Only DELETE via TTL is allowed for row-oriented tables");
    columnStore.ifPresent(store -> store.accept(table));
    return table.build();
  }

  /** Older servers check this only when the index is added, and then fail to keep it. */
  private static void refuseTtl(DescribeTableResultOrBuilder table, boolean searched) {
    Failure.refuseIf(
        searched && table.hasTtlSettings(),
        PRECONDITION_FAILED,
        "Table with a vector or full-text index doesn't support TTL");
  }

  private void checkAddition(ColumnMeta column, AlterTableRequest request) {
    Failure.refuseIf(
        column.hasFromSequence(),
        BAD_REQUEST,
        "Column addition with serial data type is unsupported");
    Failure.refuseIf(
        column.hasFromLiteral() && !release.has(Flag.ADD_COLUMN_WITH_DEFAULT),
        BAD_REQUEST,
        "Adding columns with defaults is disabled");
    Failure.refuseIf(
        !column.hasFromLiteral() && !column.getType().hasOptionalType(),
        BAD_REQUEST,
        "Cannot add not null column without default value");
    Failure.refuseIf(
        request.getDropColumnsList().contains(column.getName()),
        BAD_REQUEST,
        "Add + drop same column: '" + column.getName() + "'");
  }

  private void addIndex(TableIndex index, StatusCode invalid) {
    Failure.refuseIf(
        indexes.containsKey(index.getName()) || changefeeds.containsKey(index.getName()),
        invalid,
        "Index '" + index.getName() + "' already exists");
    Failure.refuseIf(
        indexes.size() == MAX_INDEXES,
        PRECONDITION_FAILED,
        "indexes count has reached maximum value in the table");
    List<Row> held = rows.latest();
    Index built = Index.build(index, definition, held, invalid);
    SearchKind.of(index).ifPresent(kind -> kind.check(index, definition, !held.isEmpty(), release));
    refuseTtl(definition, built.searches());
    indexes.put(index.getName(), built);
  }

  private void renameIndex(RenameIndexItem rename) {
    Failure.refuseIf(
        !release.has(Flag.MOVE_INDEX), PRECONDITION_FAILED, "Move index is not supported yet");
    Index index = existing(rename.getSourceName());
    String name = rename.getDestinationName();
    SchemeTree.checkName(name);
    Failure.refuseIf(
        name.equals(rename.getSourceName()),
        BAD_REQUEST,
        "Source and destination index names must differ");
    Failure.refuseIf(
        indexes.containsKey(name) && !rename.getReplaceDestination(),
        SCHEME_ERROR,
        "Index '" + name + "' exists, but overwrite flag has not been set");
    indexes.remove(rename.getSourceName());
    indexes.put(name, index.renamed(name));
  }

  private Index existing(String name) {
    return index(name)
        .orElseThrow(() -> new Failure(SCHEME_ERROR, "Index '" + name + "' does not exist"));
  }
}
