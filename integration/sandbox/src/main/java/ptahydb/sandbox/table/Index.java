package ptahydb.sandbox.table;

import static ptahydb.sandbox.value.Null.NULL;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.INTERNAL_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;

import com.google.protobuf.Message;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Raw;
import ptahydb.sandbox.scheme.SchemeTree;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.table.YdbTable.ColumnMeta;
import tech.ydb.proto.table.YdbTable.DescribeTableResult;
import tech.ydb.proto.table.YdbTable.TableIndex;
import tech.ydb.proto.table.YdbTable.TableIndexDescription;

/**
 * A global index, with the settings of the table YDB keeps it in. Its store holds whole rows, so a
 * read through it needs no join.
 */
public record Index(TableIndex declaration, DescribeTableResult settings, RowStore rows) {
  private static final int SETTINGS_FIELD = 1;
  private static final int PARTITIONING_FIELD = 3;
  private static final int READ_REPLICAS_FIELD = 4;

  /** Checks a declaration against its table, and builds the index over the table's rows. */
  static Index build(
      TableIndex declared, DescribeTableResult table, List<Row> rows, StatusCode invalid) {
    SchemeTree.checkName(declared.getName());
    List<String> keys = declared.getIndexColumnsList();
    Failure.refuseIf(keys.isEmpty(), BAD_REQUEST, "At least one column must be specified");
    Columns.checkKey(table, keys, invalid);
    boolean secondary = SearchKind.of(declared).isEmpty();
    Failure.refuseIf(
        secondary && keys.equals(table.getPrimaryKeyList()),
        invalid,
        "index keys shouldn't be table keys");
    Set<String> stored = new LinkedHashSet<>(secondary ? keys : List.of());
    stored.addAll(table.getPrimaryKeyList());
    var store = new RowStore(List.copyOf(stored));
    for (String covered : declared.getDataColumnsList()) {
      Columns.position(table, covered, invalid);
      Failure.refuseIf(
          !stored.add(covered),
          invalid,
          "the same column can't be used as key and data column for one index, for example "
              + covered);
    }
    var index = new Index(declared, TableSettings.defaults().build(), store);
    Set<List<Object>> taken = new HashSet<>();
    for (Row row : rows) {
      Failure.refuseIf(
          !index.uniqueKey(row).map(taken::add).orElse(true),
          PRECONDITION_FAILED,
          "Duplicate key found");
      store.cellOf(row).commit(0, _ -> Optional.of(row));
    }
    return index;
  }

  /** Whether it is a vector or a full-text index. */
  public boolean searches() {
    return SearchKind.of(declaration).isPresent();
  }

  /** The number of a vector index's metric in YDB's API. */
  public Optional<Long> metric() {
    return SearchKind.of(declaration)
        .filter(SearchKind.VECTOR_KMEANS_TREE::equals)
        .map(kind -> VectorIndex.metric(kind.settings(declaration)));
  }

  Index renamed(String name) {
    return new Index(declaration.toBuilder().setName(name).build(), settings, rows);
  }

  boolean reads(String column) {
    return declaration.getIndexColumnsList().contains(column)
        || declaration.getDataColumnsList().contains(column);
  }

  /** Returns what no other row may share with this one. A NULL equals nothing. */
  Optional<List<Object>> uniqueKey(Row row) {
    return Optional.of(row.get(declaration.getIndexColumnsList()))
        .filter(key -> declaration.hasGlobalUniqueIndex() && !key.contains(NULL));
  }

  TableIndexDescription describe() {
    var description =
        TableIndexDescription.newBuilder()
            .setName(declaration.getName())
            .addAllIndexColumns(declaration.getIndexColumnsList())
            .addAllDataColumns(declaration.getDataColumnsList())
            .setStatus(TableIndexDescription.Status.STATUS_READY);
    Raw plain = Raw.EMPTY.with(PARTITIONING_FIELD, settings.getPartitioningSettings());
    Raw described =
        settings.hasReadReplicasSettings()
            ? plain.with(READ_REPLICAS_FIELD, settings.getReadReplicasSettings())
            : plain;
    Optional<SearchKind> search = SearchKind.of(declaration);
    if (search.isPresent()) {
      return description
          .setUnknownFields(search.get().describe(declaration, described).fields())
          .build();
    }
    Message.Builder kind =
        switch (declaration.getTypeCase()) {
          case GLOBAL_ASYNC_INDEX -> description.getGlobalAsyncIndexBuilder();
          case GLOBAL_UNIQUE_INDEX -> description.getGlobalUniqueIndexBuilder();
          case GLOBAL_INDEX, TYPE_NOT_SET -> description.getGlobalIndexBuilder();
        };
    kind.setUnknownFields(Raw.EMPTY.with(SETTINGS_FIELD, described).fields());
    return description.build();
  }

  /** Describes indexImplTable: its key columns, then the covered ones in the table's order. */
  DescribeTableResult describeImplementation(DescribeTableResult table) {
    if (searches()) {
      throw Failure.unsupported("describing the tables of a vector or full-text index");
    }
    var described = settings.toBuilder().addAllPrimaryKey(rows.key());
    Stream.concat(
            rows.key().stream(),
            table.getColumnsList().stream().map(ColumnMeta::getName).filter(this::reads))
        .distinct()
        .map(name -> table.getColumns(Columns.position(table, name, INTERNAL_ERROR)))
        .forEach(column ->
            described.addColumnsBuilder().setName(column.getName()).setType(column.getType()));
    return described.build();
  }
}
