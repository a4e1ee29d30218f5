package ptahydb.database.store;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import ptahydb.database.connection.Parameter;
import ptahydb.database.connection.QueryText;
import ptahydb.database.connection.Results;
import ptahydb.kernel.model.StoreLayout;
import ptahydb.kernel.yql.Yql;
import tech.ydb.proto.ValueProtos.Value;

/** A store whose table was just checked, for work that spans several tables in one query. */
public final class StoreTable<M extends Message> {
  private final String table;
  private final RowCodec<M> codec;

  StoreTable(String path, RowCodec<M> codec) {
    table = Yql.name(path);
    this.codec = codec;
  }

  /** Selects, in key order, the records whose columns hold these texts. */
  public Function<Results, List<M>> select(QueryText query, Map<String, String> texts, int limit) {
    return select(query, matching(query, texts), "", limit);
  }

  /** The same for those after a number in the last column of the key. */
  public Function<Results, List<M>> selectAfter(
      QueryText query, Map<String, String> texts, long after, int limit) {
    String later =
        Yql.name(codec.layout().key().getLast()) + " > " + query.bind(Parameter.int64(after));
    return select(query, matching(query, texts) + " AND " + later, "", limit);
  }

  /** The same for the last record alone. */
  public Function<Results, List<M>> selectLast(QueryText query, Map<String, String> texts) {
    return select(query, matching(query, texts), " DESC", 1);
  }

  private Function<Results, List<M>> select(
      QueryText query, String condition, String direction, int limit) {
    List<StoreLayout.Column> columns = codec.layout().columns();
    return query
        .select(
            "SELECT %s FROM %s WHERE %s ORDER BY %s LIMIT %s"
                .formatted(
                    Yql.names(names()),
                    table,
                    condition,
                    codec.layout().key().stream()
                        .map(column -> Yql.name(column) + direction)
                        .collect(joining(", ")),
                    limit))
        .andThen(
            rows -> rows.stream().map(row -> codec.decode(columns, row.getItemsList())).toList());
  }

  private static String matching(QueryText query, Map<String, String> texts) {
    List<String> equations = new ArrayList<>();
    new TreeMap<>(texts)
        .forEach((column, text) ->
            equations.add(Yql.name(column) + " = " + query.bind(Parameter.text(text))));
    return equations.isEmpty() ? "true" : String.join(" AND ", equations);
  }

  /** Writes records whole, and returns them as a later read will. */
  @CanIgnoreReturnValue
  public List<M> upsert(QueryText query, List<M> records) {
    List<StoreLayout.Column> columns = codec.layout().columns();
    records.forEach(codec.kind().check());
    List<List<Value>> rows =
        records.stream().map(record -> codec.encode(record, ByteString.EMPTY)).toList();
    if (!rows.isEmpty()) {
      List<Parameter> structs =
          rows.stream()
              .map(row -> Parameter.struct(names(), RowQueries.parameters(columns, row)))
              .toList();
      query.add(
          "UPSERT INTO %s SELECT * FROM AS_TABLE(%s)"
              .formatted(table, query.bind(Parameter.list(structs))));
    }
    return rows.stream().map(row -> codec.decode(columns, row)).toList();
  }

  private List<String> names() {
    return codec.layout().columns().stream().map(StoreLayout.Column::name).toList();
  }
}
