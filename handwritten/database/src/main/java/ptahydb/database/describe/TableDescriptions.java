package ptahydb.database.describe;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import ptahydb.database.connection.Unrecognized;
import ptahydb.database.connection.Values;
import ptahydb.database.describe.HeldTable.Gap;
import ptahydb.database.session.Session;
import ptahydb.engine.family.changefeed.ChangefeedRules;
import ptahydb.engine.table.FamiliesRules;
import ptahydb.engine.table.IndexKinds;
import ptahydb.engine.table.IndexPropertiesRules;
import ptahydb.engine.table.IndexRules;
import ptahydb.engine.table.PropertiesRules;
import ptahydb.engine.table.RemainderRules;
import ptahydb.engine.table.Sequences;
import ptahydb.engine.table.SpecialIndexesRules;
import ptahydb.engine.table.Tables;
import ptahydb.generated.Changefeeds;
import ptahydb.generated.ColumnFamilies;
import ptahydb.generated.IndexKind;
import ptahydb.generated.IndexOptions;
import ptahydb.generated.IndexProperties;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.SerialSequence;
import ptahydb.generated.TableAttribute;
import ptahydb.generated.TableColumn;
import ptahydb.generated.YdbIndex;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Memo;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.Literal;
import ptahydb.wire.ydb.table.ColumnMeta;
import ptahydb.wire.ydb.table.DescribeTableResult;
import ptahydb.wire.ydb.table.FulltextIndexSettings;
import ptahydb.wire.ydb.table.GlobalIndexSettings;
import ptahydb.wire.ydb.table.KMeansTreeSettings;
import ptahydb.wire.ydb.table.SequenceDescription;
import ptahydb.wire.ydb.table.StorageSettings;
import ptahydb.wire.ydb.table.StoreType;
import ptahydb.wire.ydb.table.TableIndexDescription;
import ptahydb.wire.ydb.topic.DescribeTopicResult;
import tech.ydb.proto.common.CommonProtos.FeatureFlag;

/**
 * A table as YDB describes it. Its columns must be readable, or the table is unread. Any other part
 * that no model holds is a gap, and the rest of the table is still read.
 */
public final class TableDescriptions {
  private static final Memo<DescribeTableResult, RowTableProperties> PROPERTIES = new Memo<>();
  private static final Memo<Map.Entry<DescribeTableResult, Map<String, String>>, ColumnFamilies>
      FAMILIES = new Memo<>();
  private static final Memo<GlobalIndexSettings, IndexProperties> INDEX_SETTINGS = new Memo<>();

  private final Subject subject;
  private final DescribeTableResult described;

  /** Without what differs from table to table. */
  private final DescribeTableResult settings;

  private final List<Gap> gaps = new ArrayList<>();

  private TableDescriptions(Subject subject, DescribeTableResult described) {
    this.subject = subject;
    this.described = described;
    settings =
        described.toBuilder()
            .clearSelf()
            .clearColumns()
            .clearPrimaryKey()
            .clearIndexes()
            .clearChangefeeds()
            .build();
  }

  /** Asks the monitoring endpoint for the rest of a column table. */
  public static Known<HeldTable> table(
      Session session, SchemePath path, DescribeTableResult described) {
    if (described.getStoreType() != StoreType.STORE_TYPE_COLUMN) {
      return rowTable(
          path,
          described,
          feed ->
              session
                  .connection()
                  .describeTopic(ChangefeedRules.topic(path, feed).absolute(session.root())));
    }
    return session
        .connection()
        .monitoring()
        .map(monitoring ->
            columnTable(path, described, monitoring.describe(path.absolute(session.root()))))
        .orElseGet(() -> new Known.Unread<>(needsMonitoring()));
  }

  public static Reason needsMonitoring() {
    return Reason.of("a column table requires monitoring=http(s)://host:port in the YDB address");
  }

  /** Takes the topic of each changefeed by the changefeed's name. */
  static Known<HeldTable> rowTable(
      SchemePath path,
      DescribeTableResult described,
      Function<String, Optional<DescribeTopicResult>> topic) {
    var reader = new TableDescriptions(Subject.table(path), described);
    var feeds = new FeedDescriptions(described, topic);
    return Descriptions.attempt(() -> {
      YdbTable table = reader.rowTable();
      return reader.finish(
          table, reader.facet(ChangefeedRules.INSTANCE, reader.subject, () -> feeds.of(table)));
    });
  }

  static Known<HeldTable> columnTable(SchemePath path, DescribeTableResult described, byte[] page) {
    var reader = new TableDescriptions(Subject.table(path), described);
    return Descriptions.attempt(() -> {
      var read = new ColumnTablePage(page);
      read.unknown().forEach(reader::leaveOut);
      YdbTable table =
          read.complete(
              reader.common(List.of()), described.getPartitioningSettings().getPartitionByList());
      return reader.finish(table, ChangefeedRules.NONE);
    });
  }

  private YdbTable common(List<YdbIndex> indexes) {
    List<TableColumn> columns =
        described.getColumnsList().stream()
            .map(
                c -> Refusal.concerning(Reason.of("column %s", name(c.getName())), () -> column(c)))
            .toList();
    return Tables.plain(columns, List.copyOf(described.getPrimaryKeyList()), indexes);
  }

  private YdbTable rowTable() {
    List<YdbIndex> indexes =
        described.getIndexesList().stream()
            .sorted(Comparator.comparing(TableIndexDescription::getName))
            .flatMap(index -> index(index).stream())
            .toList();
    if (described.getPartitioningSettings().getPartitionByCount() > 0) {
      leaveOut(Reason.of("it has partition columns"));
    }
    return YdbTable.SHAPE
        .edit(common(indexes))
        .set(YdbTable.PROPERTIES, facet(PropertiesRules.INSTANCE, subject, this::properties))
        .set(YdbTable.FAMILIES, facet(FamiliesRules.INSTANCE, subject, this::families))
        .build();
  }

  private HeldTable finish(YdbTable table, Changefeeds changefeeds) {
    Unrecognized.in(described).ifPresent(unknown -> leaveOut(Reason.of("it holds %s", unknown)));

    // The pools of the commit logs are left unsaid: a cluster's profile gives every table the same.
    StorageSettings storage = described.getStorageSettings();
    if (storage.getStoreExternalBlobs() == FeatureFlag.Status.ENABLED
        || !described.getTiering().isEmpty()
        || described.getTemporary()) {
      leaveOut(Reason.of("it keeps blobs outside its shards, has a tiering rule or is temporary"));
    }
    List<TableAttribute> attributes =
        new TreeMap<>(described.getAttributesMap())
            .entrySet().stream()
                .map(a ->
                    new TableAttribute(
                        a.getKey(), Optional.of(a.getValue()).filter(value -> !value.isEmpty())))
                .toList();
    var properties =
        RowTableProperties.SHAPE
            .edit(table.properties())
            .set(RowTableProperties.ATTRIBUTES, attributes)
            .build();
    return HeldTable.of(
        Tables.with(table, YdbTable.PROPERTIES, properties), changefeeds, gaps, described);
  }

  private void leaveOut(Reason what) {
    gaps.add(new Gap(RemainderRules.OF_TABLE, subject, what));
  }

  /** A facet that cannot be read is a gap, and states nothing. */
  private <T> T facet(FamilyRules<T> rules, Subject owner, Supplier<T> read) {
    try {
      return read.get();
    } catch (Refusal refusal) {
      gaps.add(new Gap(rules, owner, refusal.about("%s", term(rules.model().noun())).reason()));
      return rules.model().shape().empty();
    }
  }

  private RowTableProperties properties() {
    // A TTL is replaced whole, so one that is not known whole could not be left as it is.
    Descriptions.requireRecognized(described.getTtlSettings());
    if (described.getTtlSettings().hasTieredTtl()) {
      throw Refusal.unsupported("its TTL has tiers");
    }
    return PROPERTIES.of(
        settings, held -> Descriptions.settings(PropertiesRules.INSTANCE, subject, held));
  }

  private ColumnFamilies families() {
    if (described.getColumnFamiliesList().stream()
        .anyMatch(family -> family.getKeepInMemory() == FeatureFlag.Status.ENABLED)) {
      leaveOut(Reason.of("a column family is kept in memory"));
    }
    Map<String, String> placement =
        described.getColumnsList().stream()
            .filter(column ->
                !column.getFamily().isEmpty() && !column.getFamily().equals(FamiliesRules.DEFAULT))
            .collect(Collectors.toMap(ColumnMeta::getName, ColumnMeta::getFamily));
    return FAMILIES.of(
        Map.entry(settings, placement),
        _ ->
            FamiliesRules.brief(
                FamiliesRules.placed(
                    NativeSettings.read(ColumnFamilies.SHAPE, settings), placement)));
  }

  private Optional<YdbIndex> index(TableIndexDescription index) {
    Mention named = Reason.of("index %s", name(index.getName()));
    Optional<IndexKind> kind =
        Arrays.stream(IndexKind.values())
            .filter(known -> known.nativeName().equalsIgnoreCase(index.getTypeCase().name()))
            .findAny();
    if (kind.isEmpty()) {
      leaveOut(Reason.of("%s is of a kind that this provider does not know", named));
      return Optional.empty();
    }
    YdbIndex read =
        IndexRules.of(
            index.getName(), kind.get(), index.getIndexColumnsList(), index.getDataColumnsList());
    if (IndexKinds.isCommon(kind.get())) {
      Subject owner = Subject.index(subject.path(), index.getName());
      read =
          IndexRules.with(
              read,
              facet(
                  IndexPropertiesRules.INSTANCE,
                  owner,
                  () ->
                      INDEX_SETTINGS.of(
                          settings(index),
                          held ->
                              Descriptions.settings(IndexPropertiesRules.INSTANCE, owner, held))));
    } else {
      try {
        read = IndexRules.with(read, options(index, kind.get()));
      } catch (Refusal refusal) {
        gaps.add(
            new Gap(SpecialIndexesRules.INSTANCE, subject, refusal.about("%s", named).reason()));
        return Optional.empty();
      }
    }
    if (index.getStatus() != TableIndexDescription.Status.STATUS_BUILDING) {
      return Optional.of(read);
    }
    leaveOut(Reason.of("%s is still being built", named));
    return Optional.of(
        IndexRules.with(
            read,
            IndexProperties.SHAPE
                .edit(read.properties())
                .set(IndexProperties.BUILDING, true)
                .build()));
  }

  private static GlobalIndexSettings settings(TableIndexDescription index) {
    if (index.hasGlobalIndex()) {
      return index.getGlobalIndex().getSettings();
    }
    return index.hasGlobalAsyncIndex()
        ? index.getGlobalAsyncIndex().getSettings()
        : index.getGlobalUniqueIndex().getSettings();
  }

  public static IndexOptions options(TableIndexDescription index, IndexKind kind) {
    KMeansTreeSettings vector = index.getGlobalVectorKmeansTreeIndex().getVectorSettings();
    FulltextIndexSettings text =
        index.hasGlobalFulltextPlainIndex()
            ? index.getGlobalFulltextPlainIndex().getFulltextSettings()
            : index.getGlobalFulltextRelevanceIndex().getFulltextSettings();
    boolean isVector = kind == IndexKind.VECTOR_KMEANS_TREE;
    if (isVector ? vector.getOverlapClusters() > 1 : text.getColumnsCount() != 1) {
      throw Refusal.unsupported("its clusters overlap, or it analyzes other than one column");
    }
    Message options = isVector ? vector : text.getColumns(0).getAnalyzers();
    Descriptions.requireRecognized(options);
    return NativeSettings.read(IndexOptions.SHAPE, IndexKinds.options(kind), options);
  }

  private TableColumn column(ColumnMeta column) {
    ColumnType type =
        Values.columnType(column.getType())
            .orElseThrow(() -> Refusal.unsupported("no declaration can state its type"));
    Optional<Literal> literal =
        Optional.of(column.getFromLiteral().getValue())
            .filter(value -> column.hasFromLiteral() && !value.hasNullFlagValue())
            .map(value ->
                Literal.of(
                    type,
                    Values.stored(value)
                        .orElseThrow(
                            () -> Refusal.unsupported("no declaration can state its default"))));
    SequenceDescription sequence = column.getFromSequence();
    if (column.hasCompression()
        || column.getEncodingCount() > 0
        || sequence.getCycle()
        || sequence.getCache() > 1) {
      leaveOut(
          Reason.of(
              "column %s has a compression, an encoding, or a sequence that cycles or caches",
              name(column.getName())));
    }
    return new TableColumn(
        column.getName(),
        type,
        !column.getType().hasOptionalType() || column.getNotNull(),
        literal,
        Optional.of(sequence)
            .filter(_ -> column.hasFromSequence())
            .map(TableDescriptions::sequence),
        Optional.empty());
  }

  /** Unasked, YDB describes a position only for a sequence that was restarted: the restart's. */
  private static SerialSequence sequence(SequenceDescription sequence) {
    return Sequences.of(
        sequence.hasStartValue() ? sequence.getStartValue() : 1,
        sequence.hasIncrement() ? sequence.getIncrement() : 1,
        Optional.of(sequence.getSetVal().getNextValue()).filter(_ -> sequence.hasSetVal()));
  }
}
