package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.INTERNAL_ERROR;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.IssueCode;
import ptahydb.sandbox.core.Line;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.table.Index;
import ptahydb.sandbox.table.Row;
import ptahydb.sandbox.table.RowWriter;
import ptahydb.sandbox.table.Table;
import ptahydb.sandbox.table.Transaction;
import ptahydb.sandbox.table.WriteMode;
import ptahydb.sandbox.value.YqlType;
import ptahydb.sandbox.yql.Expr;
import ptahydb.sandbox.yql.Select;
import ptahydb.sandbox.yql.Statement;
import tech.ydb.proto.YdbIssueMessage.IssueMessage;
import tech.ydb.proto.table.YdbTable.ColumnMeta;
import tech.ydb.proto.table.YdbTable.TableIndex;

/** Checks a write against the table's columns as YDB's compiler does, and applies it. */
record Writes(
    Release release,
    H2 h2,
    Typing typing,
    Expressions expressions,
    Selects selects,
    Tables tables) {

  void values(Statement.WriteValues write) {
    Table table = target(write.mode(), write.table(), write.columns());
    List<Row> rows = new ArrayList<>();
    for (List<Expr> row : write.rows()) {
      List<Term> terms = row.stream().map(value -> expressions.term(value, Scope.EMPTY)).toList();
      rows.add(
          Row.of(
              write.columns(),
              assigned(table, write.columns(), terms).values().stream().map(h2::value).toList()));
    }
    write(write.table(), table, write.mode(), rows);
  }

  void selected(WriteMode mode, SchemePath path, List<String> listed, Select select) {
    Selects.Plan plan = selects.plan(select);
    List<String> columns = listed.isEmpty() ? List.copyOf(plan.items().keySet()) : listed;
    Table table = target(mode, path, columns);
    List<Row> rows =
        selects.run(plan.with(assigned(table, columns, List.copyOf(plan.items().values())))).rows();
    write(path, table, mode, rows);
  }

  private void write(SchemePath path, Table table, WriteMode mode, List<Row> rows) {
    new RowWriter(table, tables.transaction()).write(mode, rows);
    var access = tables.transaction().statistics().addTableAccessBuilder().setName(path.toString());
    (mode == WriteMode.DELETE ? access.getDeletesBuilder() : access.getUpdatesBuilder())
        .setRows(rows.size());
  }

  /** Runs UPDATE or DELETE with a WHERE as its ON form, by selecting the key beside the changes. */
  void matching(Statement.WriteMatching write, IssueMessage.Position at) {
    List<String> key = tables.use(write.table()).rows().key();
    for (Select.Item item : write.changes()) {
      String column = ((Select.Named) item).alias();
      Failure.refuseIf(
          key.contains(column), GENERIC_ERROR, "Cannot update primary key column: " + column);
    }
    List<Select.Item> items = new ArrayList<>(write.changes());
    key.forEach(column -> items.add(new Select.Named(new Expr.Name(at, "", column), column)));
    selected(
        write.mode(), write.table(), List.of(), Select.of(items, write.table(), write.where()));
  }

  private Table target(WriteMode mode, SchemePath path, List<String> columns) {
    Table table = tables.use(path);
    table.refuseReplica();
    if (tables.transaction().mode() != Transaction.Mode.SERIALIZABLE_READ_WRITE) {
      throw new Failure(
          IssueCode.BAD_OPERATION,
          "Operation '" + mode + "' can't be performed in read only transaction");
    }
    for (ColumnMeta column : table.columns()) {
      String name = column.getName();
      if (columns.contains(name)
          || (mode.creates() && (column.hasFromLiteral() || column.hasFromSequence()))) {
        continue;
      }
      if (table.rows().key().contains(name)) {
        throw new Failure(
            IssueCode.UNMET_PRECONDITION,
            "Missing key column in input: " + name + " for table: " + path);
      }
      if (mode.creates() && !column.getType().hasOptionalType()) {
        throw new Failure(
            IssueCode.NO_COLUMN_DEFAULT,
            "Missing not null column in input: "
                + name
                + ". All not null columns should be initialized");
      }
    }
    Failure.refuseIf(
        mode == WriteMode.UPSERT && tripsUpsertPlanner(table, columns),
        INTERNAL_ERROR,
        "verification=!hasUniqIndex || !usedIndexes.empty();fline=kqp_opt_phy_upsert_index.cpp");
    return table;
  }

  /**
   * 26.2.1.14 cannot plan an UPSERT beside a unique index that names no synchronous index's key.
   */
  private boolean tripsUpsertPlanner(Table table, List<String> columns) {
    List<TableIndex> indexes = table.indexes().stream().map(Index::declaration).toList();
    return release.line() == Line.V26_2
        && indexes.stream().anyMatch(TableIndex::hasGlobalUniqueIndex)
        && indexes.stream()
            .allMatch(index ->
                index.hasGlobalAsyncIndex()
                    || Collections.disjoint(index.getIndexColumnsList(), columns));
  }

  private SequencedMap<String, Term> assigned(Table table, List<String> columns, List<Term> terms) {
    Failure.refuseIf(
        columns.size() != terms.size(),
        GENERIC_ERROR,
        "The statement lists %d columns but gives %d values"
            .formatted(columns.size(), terms.size()));
    Map<String, YqlType> types = Table.types(table.columns());
    var assigned = new LinkedHashMap<String, Term>();
    for (int i = 0; i < columns.size(); i++) {
      String name = columns.get(i);
      Term term = terms.get(i);
      YqlType type = types.get(name);
      if (type == null) {
        throw new Failure(IssueCode.INVALID_REQUEST, "No such column: " + name);
      }
      if (term.type().nullable() && !type.nullable()) {
        throw new Failure(
            IssueCode.BAD_COLUMN_TYPE,
            "Can't set NULL or optional value to not null column: " + name);
      }
      Term converted =
          typing
              .assign(term, type)
              .orElseThrow(() ->
                  new Failure(
                      IssueCode.BAD_COLUMN_TYPE,
                      "Failed to convert '%s': %s to %s".formatted(name, term.type(), type)));
      Failure.refuseIf(
          assigned.put(name, converted) != null, GENERIC_ERROR, "Duplicate column: " + name);
    }
    return assigned;
  }
}
