package ptahydb.database.store;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import ptahydb.database.connection.Query;
import ptahydb.database.connection.Values;
import ptahydb.kernel.model.StoreLayout;
import ptahydb.kernel.model.StoreLayout.Column;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.yql.Yql;
import tech.ydb.proto.ValueProtos.Type;
import tech.ydb.proto.ValueProtos.TypedValue;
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
    return bound(
        layout.keyColumns(),
        key,
        "SELECT " + names(layout.columns()) + " FROM " + table() + whereKey());
  }

  Query delete(List<Value> key) {
    return bound(layout.keyColumns(), key, "DELETE FROM " + table() + whereKey());
  }

  /** With INSERT, YDB itself refuses to overwrite a row that was thought absent. */
  Query put(boolean isNew, List<Value> row) {
    String parameters =
        layout.columns().stream().map(RowQueries::parameter).collect(Collectors.joining(", "));
    return bound(
        layout.columns(),
        row,
        "%s INTO %s (%s) VALUES (%s)"
            .formatted(isNew ? "INSERT" : "UPSERT", table(), names(layout.columns()), parameters));
  }

  private String table() {
    return Yql.name(path);
  }

  private String whereKey() {
    return layout.keyColumns().stream()
        .map(column -> Yql.name(column.name()) + " = " + parameter(column))
        .collect(Collectors.joining(" AND ", " WHERE ", ""));
  }

  private static String names(List<Column> columns) {
    return Yql.names(columns.stream().map(Column::name).toList());
  }

  /** The prefix keeps a column's name from being read as a keyword. */
  private static String parameter(Column column) {
    return "$p_" + column.name();
  }

  private static Query bound(List<Column> columns, List<Value> values, String statement) {
    var yql = new StringBuilder();
    Map<String, TypedValue> parameters = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      Type type = Values.type(ColumnType.of(column.type()));
      parameters.put(
          parameter(column),
          TypedValue.newBuilder()
              .setType(column.nullable() ? Values.optional(type) : type)
              .setValue(values.get(i))
              .build());
      yql.append(
          "DECLARE %s AS %s%s;\n"
              .formatted(
                  parameter(column), column.type().spelling(), column.nullable() ? "?" : ""));
    }
    return new Query(yql + statement + ";", parameters);
  }
}
