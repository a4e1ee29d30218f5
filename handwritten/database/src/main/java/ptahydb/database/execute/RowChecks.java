package ptahydb.database.execute;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import ptahydb.database.connection.Connection;
import ptahydb.database.connection.Query;
import ptahydb.database.connection.Results;
import ptahydb.database.describe.HeldTable;
import ptahydb.engine.table.ColumnCopy;
import ptahydb.engine.table.IndexRules;
import ptahydb.engine.table.Tables;
import ptahydb.generated.IndexKind;
import ptahydb.generated.TableColumn;
import ptahydb.generated.YdbIndex;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.yql.Yql;
import tech.ydb.proto.ValueProtos.Value;

/** Finds, before a batch writes anything, the rows that one of its changes would fail on. */
final class RowChecks {
  private final Scheme scheme;

  /** What the batch's earlier operations add, by table. Every row will hold their defaults. */
  private final Map<SchemePath, List<TableColumn>> added = new HashMap<>();

  RowChecks(Scheme scheme) {
    this.scheme = scheme;
  }

  static long count(Connection connection, SchemePath table) {
    Query query = Query.of("SELECT COUNT(*) FROM " + table.yql());
    return counts(
            connection.scan(query, Results.MAX_BYTES, Reason.of("count the rows of %s", table)))
        .getFirst();
  }

  private static List<Long> counts(Results results) {
    return results.set(0).getRows(0).getItemsList().stream().map(Value::getUint64Value).toList();
  }

  /** Whether a column is a new Serial, whose sequence gives each copied row a value of its own. */
  static boolean isNumbered(YdbTable held, YdbTable built, String column) {
    return Tables.column(held, column).isEmpty()
        && Tables.column(built, column).flatMap(TableColumn::sequence).isPresent();
  }

  void adding(SchemePath table, TableColumn column) {
    added.computeIfAbsent(table, _ -> new ArrayList<>()).add(column);
  }

  void beforeIndex(SchemePath path, YdbIndex index) {
    if (index.kind() == IndexKind.UNIQUE
        && scheme.table(path) instanceof Known.Present<HeldTable>(var read)) {
      YdbTable held = read.table();
      List<TableColumn> columns = new ArrayList<>(held.columns());
      columns.addAll(added.getOrDefault(path, List.of()));
      refuseDuplicates(path, held, Tables.with(held, YdbTable.COLUMNS, columns), index);
    }
  }

  void beforeRebuild(SchemePath path, YdbTable held, YdbTable built) {
    refuseMisfits(path, ColumnCopy.of(held, built));
    refuseDuplicates(path, held, built, built.key(), List.of(), Reason.of("the new primary key"));
    built.indexes().stream()
        .filter(index -> index.kind() == IndexKind.UNIQUE)
        .forEach(index -> refuseDuplicates(path, held, built, index));
  }

  /** One scan counts for every column. */
  private void refuseMisfits(SchemePath path, List<ColumnCopy> copies) {
    Map<String, LongFunction<Reason>> misfits = new LinkedHashMap<>();
    for (ColumnCopy copy : copies) {
      String column = Yql.name(copy.column());
      if (copy.built().notNull() && !copy.held().notNull()) {
        misfits.put(
            column + " IS NULL",
            rows ->
                Reason.of(
                    "column %s holds NULL in %s and is declared NOT NULL",
                    name(copy.column()), rows(rows)));
      }
      if (copy.changesType()) {
        misfits.put(
            column + " IS NOT NULL AND " + copy.converted() + " IS NULL",
            rows ->
                Reason.of(
                    "column %s holds a value that does not convert exactly to %s in %s",
                    name(copy.column()), copy.built().type(), rows(rows)));
      }
    }
    if (misfits.isEmpty()) {
      return;
    }
    String counted =
        Yql.aliased(
            "value", misfits.keySet().stream().map(it -> "COUNT(IF(" + it + ", 1))").toList());
    Iterator<Long> counts =
        counts(ask("SELECT " + counted + " FROM " + path.yql(), copies)).iterator();
    List<Reason> found = new ArrayList<>();
    for (LongFunction<Reason> misfit : misfits.values()) {
      long rows = counts.next();
      if (rows > 0) {
        found.add(misfit.apply(rows));
      }
    }
    if (!found.isEmpty()) {
      throw Refusal.precondition("%s; update those rows first", Reason.list(found));
    }
  }

  /** A NULL equals nothing in a unique index. */
  private void refuseDuplicates(SchemePath path, YdbTable held, YdbTable built, YdbIndex index) {
    boolean allNull =
        built.columns().stream()
            .filter(column -> index.columns().contains(column.name()))
            .filter(column -> Tables.column(held, column.name()).isEmpty())
            .anyMatch(column -> column.defaultValue().isEmpty());
    boolean enforced =
        held.indexes().stream()
            .filter(old -> old.kind() == IndexKind.UNIQUE && !IndexRules.building(old))
            .anyMatch(old -> unchanged(held, built, index.columns()).containsAll(old.columns()));
    if (!allNull && !enforced) {
      List<String> present =
          among(held, built, index.columns()).stream()
              .map(copy -> Yql.name(copy.column()) + " IS NOT NULL")
              .toList();
      refuseDuplicates(
          path,
          held,
          built,
          index.columns(),
          present,
          Reason.of("unique index %s", name(index.name())));
    }
  }

  /** A new column is the same in every row, and so is left out of the grouping. */
  private void refuseDuplicates(
      SchemePath path,
      YdbTable held,
      YdbTable built,
      List<String> columns,
      List<String> conditions,
      Reason what) {
    if (unchanged(held, built, columns).containsAll(held.key())
        || columns.stream().anyMatch(column -> isNumbered(held, built, column))) {
      return;
    }
    List<ColumnCopy> grouped = among(held, built, columns);
    String groups =
        "SELECT COUNT(*) AS n FROM "
            + path.yql()
            + Yql.clause("WHERE", String.join(" AND ", conditions))
            + (grouped.isEmpty() ? "" : " GROUP BY ")
            + Yql.aliased("value", grouped.stream().map(ColumnCopy::converted).toList());
    long rows = counts(ask("SELECT SUM(n) FROM (" + groups + ") WHERE n > 1", grouped)).getFirst();
    if (rows > 0) {
      throw Refusal.precondition(
          "%s have duplicates under %s (%s); update or delete them first",
          rows(rows), what, Reason.list(columns.stream().map(Reason::name).toList()));
    }
  }

  private static List<ColumnCopy> among(YdbTable held, YdbTable built, List<String> columns) {
    return ColumnCopy.of(held, built).stream().filter(it -> columns.contains(it.column())).toList();
  }

  private static Set<String> unchanged(YdbTable held, YdbTable built, List<String> columns) {
    return among(held, built, columns).stream()
        .filter(copy -> !copy.changesType())
        .map(ColumnCopy::column)
        .collect(Collectors.toSet());
  }

  private Results ask(String yql, List<ColumnCopy> copies) {
    Results results = scheme.connection().ask(Query.of(yql), Results.kept());
    if (results.complaint().isEmpty()) {
      return results;
    }
    Reason refused =
        Reason.of(
            "YDB refused the check of the rows (%s)", term(results.complaint().get().status()));
    List<Reason> casts =
        copies.stream()
            .filter(ColumnCopy::changesType)
            .map(it ->
                Reason.of(
                    "%s from %s to %s", name(it.column()), it.held().type(), it.built().type()))
            .toList();
    throw casts.isEmpty()
        ? Refusal.precondition("%s", refused)
        : Refusal.precondition(
            "%s; it may be unable to cast column %s", refused, Reason.list(casts));
  }

  private static Reason rows(long count) {
    return count == 1 ? Reason.of("1 row") : Reason.of("%s rows", number(count));
  }
}
