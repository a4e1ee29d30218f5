package ptahydb.database.rows;

import static ptahydb.kernel.Reason.name;

import java.util.List;
import java.util.Optional;
import ptahydb.database.connection.QueryText;
import ptahydb.database.connection.Results;
import ptahydb.database.connection.Values;
import ptahydb.database.inspect.Directories;
import ptahydb.database.session.Session;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.yql.Yql;
import ptahydb.wire.ydb.table.ColumnMeta;
import ptahydb.wire.ydb.table.DescribeTableResult;
import ptahydb.wire.ydb.table.TableIndexDescription;
import tech.ydb.proto.ValueProtos.Value;

/** A row or column table as it was just described, for queries on its rows. */
public record RowSource(SchemePath path, String absolute, DescribeTableResult described) {

  public RowSource {
    if (described.getPrimaryKeyCount() == 0) {
      throw Directories.notATable();
    }
  }

  /** Nothing only if the path is provably free. */
  public static Optional<RowSource> find(Session session, SchemePath path) {
    return Refusal.concerning(
        Subject.table(path),
        () -> {
          path.validate();
          return new Directories(session)
              .table(path)
              .map(described -> new RowSource(path, path.absolute(session.root()), described));
        });
  }

  public static RowSource existing(Session session, SchemePath path) {
    return find(session, path).orElseThrow(() -> Refusal.absent("table %s does not exist", path));
  }

  public String yql() {
    return Yql.name(absolute);
  }

  public List<String> key() {
    return described.getPrimaryKeyList();
  }

  public Optional<ColumnMeta> column(String name) {
    return described.getColumnsList().stream().filter(it -> it.getName().equals(name)).findAny();
  }

  public ColumnMeta required(String column) {
    return column(column)
        .orElseThrow(() -> Refusal.absent("table %s has no column %s", path, name(column)));
  }

  public ColumnType type(String column) {
    return Values.columnType(required(column).getType())
        .orElseThrow(() ->
            Refusal.unsupported(
                "column %s of table %s has a type that Ptah cannot read", name(column), path));
  }

  public boolean nullable(String column) {
    return Values.nullable(required(column));
  }

  public Optional<TableIndexDescription> index(String name) {
    return described.getIndexesList().stream().filter(it -> it.getName().equals(name)).findAny();
  }

  /** Runs a query in a snapshot, and keeps the first bytes of its rows. */
  public Results scan(Session session, QueryText query, int bytes) {
    return session.connection().scan(query.query(), bytes, Reason.of("read the rows of %s", path));
  }

  /** All the rows of a SELECT, whose parameters the query holds. */
  public List<Value> select(Session session, QueryText query, String select) {
    return query.select(select).apply(scan(session, query, Results.MAX_BYTES).whole());
  }

  public long count(Session session, QueryText query, String condition) {
    return count(select(session, query, "SELECT COUNT(*) FROM " + yql() + " WHERE " + condition));
  }

  /** By a count, since a result with no row proves nothing. */
  public boolean holdsAny(Session session, QueryText query, String condition) {
    String first =
        "SELECT %s FROM %s WHERE %s LIMIT 1".formatted(Yql.names(key()), yql(), condition);
    return count(select(session, query, "SELECT COUNT(*) FROM (" + first + ")")) > 0;
  }

  private static long count(List<Value> rows) {
    return rows.stream().findAny().orElseThrow(Results::partial).getItems(0).getUint64Value();
  }

  public Keyset orderedBy(List<String> columns) {
    return new Keyset(
        columns.stream().map(it -> new Keyset.Column(it, type(it), nullable(it))).toList());
  }
}
