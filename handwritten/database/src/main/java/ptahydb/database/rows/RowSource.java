package ptahydb.database.rows;

import static ptahydb.kernel.Reason.name;

import java.util.List;
import java.util.Optional;
import ptahydb.database.connection.Values;
import ptahydb.database.inspect.Directories;
import ptahydb.database.session.Session;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.yql.Yql;
import ptahydb.wire.ydb.table.ColumnMeta;
import ptahydb.wire.ydb.table.DescribeTableResult;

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

  public Keyset orderedBy(List<String> columns) {
    return new Keyset(
        columns.stream().map(it -> new Keyset.Column(it, type(it), nullable(it))).toList());
  }
}
