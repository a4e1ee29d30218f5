package ptahydb.database.embedding;

import static ptahydb.kernel.Reason.name;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ptahydb.database.connection.QueryText;
import ptahydb.database.connection.Values;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.execute.Steps;
import ptahydb.database.rows.Keyset;
import ptahydb.database.rows.RowSource;
import ptahydb.database.session.Session;
import ptahydb.engine.embedding.Generation;
import ptahydb.engine.embedding.Location;
import ptahydb.engine.table.IndexRules;
import ptahydb.generated.YdbIndex;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.type.ColumnType;
import ptahydb.wire.ydb.table.AlterTableRequest;
import ptahydb.wire.ydb.table.ColumnMeta;
import ptahydb.wire.ydb.table.CreateTableRequest;
import ptahydb.wire.ydb.table.StoreType;
import ptahydb.wire.ydb.table.TableIndexDescription;

/**
 * Creates and drops a generation's columns, table and index. Every check comes before the first
 * write, and each call finishes what an earlier one left half done.
 */
public final class GenerationStorage {
  public enum Build {
    NOT_DECLARED,
    ALREADY_VALID,
    BUILT,
    REBUILT
  }

  /** What goes with the index. */
  public enum Extent {
    INDEX_ONLY,
    COLUMNS,
    TABLE
  }

  private final Session session;
  private final Location location;
  private final List<Supplier<WriteOutcome>> steps = new ArrayList<>();

  /** One of the planning methods comes next, and then {@link #apply}. */
  public GenerationStorage(Session session, Location location) {
    this.session = session;
    this.location = location;
  }

  public WriteOutcome apply() {
    return Steps.inOrder(steps);
  }

  public boolean hasWork() {
    return !steps.isEmpty();
  }

  public void planPreparation(Generation generation) {
    KeyedTable source = KeyedTable.source(session, generation.source());
    if (generation.ownsTable()) {
      planOwnTable(source);
      return;
    }
    RowSource table = RowSource.existing(session, location.table());
    if (!types(KeyedTable.target(table, generation)).equals(types(source))) {
      throw Refusal.unsupported(
          "the key of table %s has other types than its source's", location.table());
    }
    List<String> present = Ownership.requireColumns(session, table, location);
    // YDB takes attributes only in a request of their own. This way round, no column lacks its
    // mark.
    if (!present.contains(location.column()) && !location.comment().isEmpty()) {
      setAttribute(Ownership.commentKey(location), location.comment());
    }
    List<ColumnMeta> missing =
        stateColumns().filter(column -> !present.contains(column.getName())).toList();
    if (!missing.isEmpty()) {
      alter(AlterTableRequest.newBuilder().addAllAddColumns(missing));
    }
  }

  private static List<ColumnType> types(KeyedTable table) {
    return table.key().columns().stream().map(Keyset.Column::type).toList();
  }

  private Stream<ColumnMeta> stateColumns() {
    return location.columns().stream().map(it -> Values.column(it, location.typeOf(it), true));
  }

  private void planOwnTable(KeyedTable source) {
    var creation =
        CreateTableRequest.newBuilder()
            .setPath(absolute())
            .setStoreType(StoreType.STORE_TYPE_ROW)
            .putAttributes(Ownership.markKey(location), location.mark())
            .addAllPrimaryKey(source.key().names())
            .addPrimaryKey(location.ordinalColumn());
    for (Keyset.Column column : source.key().columns()) {
      creation.addColumns(Values.column(column.name(), column.type(), column.nullable()));
    }
    creation.addColumns(Values.column(location.ordinalColumn(), Location.ORDINAL, false));
    stateColumns().forEach(creation::addColumns);

    Optional<RowSource> found = RowSource.find(session, location.table());
    if (found.isEmpty()) {
      write(() -> session.connection().createTable(creation.build()));
      // YDB confirms the creation of a table that exists, and another run may have been faster.
      steps.add(() -> {
        Ownership.requireMark(RowSource.existing(session, location.table()), location);
        return new WriteOutcome.Applied();
      });
      return;
    }
    RowSource table = found.get();
    boolean shaped = hasShape(table, creation);
    if (shaped
        && Ownership.attribute(table, Ownership.markKey(location)).isEmpty()
        && table.described().getColumnsCount() == creation.getColumnsCount()
        && !table.holdsAny(session, new QueryText(), "true")) {
      setAttribute(Ownership.markKey(location), location.mark());
      return;
    }
    Ownership.requireMark(table, location);
    if (!shaped) {
      throw Refusal.foreign(
          "table %s no longer has the key and the columns that the generation created",
          table.path());
    }
    Ownership.requireColumns(session, table, location);
  }

  private static boolean hasShape(RowSource table, CreateTableRequest.Builder creation) {
    return table.key().equals(creation.getPrimaryKeyList())
        && table.described().getStoreType() != StoreType.STORE_TYPE_COLUMN
        && creation.getColumnsList().stream()
            .allMatch(wanted ->
                table
                    .column(wanted.getName())
                    .filter(held ->
                        Values.matches(
                            held,
                            wanted.getName(),
                            Values.columnType(wanted.getType()).orElseThrow(),
                            Values.nullable(wanted)))
                    .isPresent());
  }

  public Build planIndex(Generation generation) {
    Optional<YdbIndex> declared = generation.index();
    if (declared.isEmpty()) {
      return Build.NOT_DECLARED;
    }
    Optional<TableIndexDescription> held =
        Ownership.index(KeyedTable.prepared(session, generation).rows(), location);
    if (held.filter(Ownership::ready).isPresent()) {
      return Build.ALREADY_VALID;
    }
    var creation = new Change.Create<>(declared.get());
    IndexRules.INSTANCE.check(creation, session.capabilities());
    held.ifPresent(_ -> dropIndex());
    IndexRules.INSTANCE
        .statements(Subject.index(location.table(), location.index()), creation)
        .forEach(this::execute);
    return held.isPresent() ? Build.REBUILT : Build.BUILT;
  }

  public void planDrop(Extent extent) {
    RowSource.find(session, location.table())
        .ifPresent(table -> {
          if (extent == Extent.TABLE) {
            Ownership.requireMark(table, location);
            execute("DROP TABLE " + table.yql());
            return;
          }
          Ownership.index(table, location).ifPresent(_ -> dropIndex());
          if (extent == Extent.COLUMNS) {
            planColumnDrop(table);
          }
        });
  }

  private void planColumnDrop(RowSource table) {
    String comment = Ownership.attribute(table, Ownership.commentKey(location));
    if (!location.comment().isEmpty()
        && table.column(location.column()).isPresent()
        && !comment.equals(location.comment())) {
      throw Refusal.foreign(
          "the comment of column %s of table %s does not mark it as generation %s's",
          name(location.column()), table.path(), name(location.generation()));
    }
    List<String> present = Ownership.requireColumns(session, table, location);
    for (TableIndexDescription index : table.described().getIndexesList()) {
      if (!index.getName().equals(location.index())
          && Stream.concat(
                  index.getIndexColumnsList().stream(), index.getDataColumnsList().stream())
              .anyMatch(present::contains)) {
        throw Refusal.foreign(
            "index %s of table %s reads the generation's columns; drop it first",
            name(index.getName()), table.path());
      }
    }
    if (!present.isEmpty()) {
      alter(AlterTableRequest.newBuilder().addAllDropColumns(present));
    }
    // A comment is an attribute of the table, and would outlive its column.
    if (!comment.isEmpty()) {
      setAttribute(Ownership.commentKey(location), "");
    }
  }

  private void dropIndex() {
    alter(AlterTableRequest.newBuilder().addDropIndexes(location.index()));
  }

  private void setAttribute(String key, String value) {
    alter(AlterTableRequest.newBuilder().putAlterAttributes(key, value));
  }

  private void alter(AlterTableRequest.Builder request) {
    write(() -> session.connection().alterTable(request.setPath(absolute()).build()));
  }

  private void execute(String yql) {
    write(() -> session.connection().execute(yql));
  }

  private void write(Supplier<WriteOutcome> write) {
    steps.add(() -> session.guard().write(write));
  }

  private String absolute() {
    return location.table().absolute(session.root());
  }
}
