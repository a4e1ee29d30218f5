package ptahydb.database.store;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import ptahydb.database.connection.Parameter;
import ptahydb.database.connection.Query;
import ptahydb.database.connection.QueryText;
import ptahydb.kernel.model.StoreLayout;
import ptahydb.kernel.model.StoreLayout.Column;
import ptahydb.kernel.yql.Yql;
import tech.ydb.proto.ValueProtos.Value;

/** The queries on one store's table. Every value travels as a parameter. */
record RowQueries(String path, StoreLayout layout) {
  /** The count comes first: an empty result may have no part at all, so it proves nothing alone. */
  Query all(List<Column> columns, long limit) {
    return Query.of(
        "SELECT COUNT(*) FROM %s;\nSELECT %s FROM %s ORDER BY %s LIMIT %s;"
            .formatted(table(), names(columns), table(), Yql.names(layout.key()), limit));
  }

  Query one(List<Value> key) {
    return byKey("SELECT " + names(layout.columns()) + " FROM ", key);
  }

  Query delete(List<Value> key) {
    return byKey("DELETE FROM ", key);
  }

  /** With INSERT, YDB itself refuses to overwrite a row that was thought absent. */
  Query put(boolean isNew, List<Value> row) {
    var query = new QueryText();
    query.add(
        "%s INTO %s (%s) VALUES (%s)"
            .formatted(
                isNew ? "INSERT" : "UPSERT",
                table(),
                names(layout.columns()),
                parameters(layout.columns(), row).stream()
                    .map(query::bind)
                    .collect(joining(", "))));
    return query.query();
  }

  private Query byKey(String head, List<Value> key) {
    var query = new QueryText();
    List<Parameter> values = parameters(layout.keyColumns(), key);
    query.add(
        IntStream.range(0, key.size())
            .mapToObj(i -> Yql.name(layout.key().get(i)) + " = " + query.bind(values.get(i)))
            .collect(joining(" AND ", head + table() + " WHERE ", "")));
    return query.query();
  }

  private String table() {
    return Yql.name(path);
  }

  private static String names(List<Column> columns) {
    return Yql.names(columns.stream().map(Column::name).toList());
  }

  static List<Parameter> parameters(List<Column> columns, List<Value> values) {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> new Parameter(StoreTables.type(columns.get(i)), values.get(i)))
        .toList();
  }
}
