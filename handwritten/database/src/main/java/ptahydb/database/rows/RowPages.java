package ptahydb.database.rows;

import com.google.protobuf.Message;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import ptahydb.database.connection.QueryText;
import ptahydb.database.connection.Results;
import ptahydb.database.connection.Values;
import ptahydb.database.session.PageRoom;
import ptahydb.database.session.Session;
import ptahydb.kernel.type.Stored;
import ptahydb.kernel.yql.Yql;
import tech.ydb.proto.ValueProtos.Value;

/**
 * One page of a table's rows. Each page is a query of its own that resumes after the last row of
 * the one before, so memory does not grow with the table.
 */
public record RowPages(Session session, RowSource table, List<String> columns, Keyset order) {

  /** The token is empty after the last row. */
  public record Page<M>(List<M> rows, String token) {}

  /** The primary key follows the key that was asked for, which need not be unique. */
  public static RowPages of(
      Session session, RowSource table, List<String> columns, List<String> key) {
    return new RowPages(
        session,
        table,
        columns,
        table.orderedBy(Stream.concat(key.stream(), table.key().stream()).distinct().toList()));
  }

  /** An empty transaction id reads from a snapshot. */
  public <M extends Message> Page<M> read(
      String transactionId,
      String token,
      int maxRows,
      Function<List<Optional<Stored>>, M> convert) {
    List<String> selected =
        Stream.concat(columns.stream(), order.names().stream()).distinct().toList();
    List<Object> read = List.of(table.path(), order);
    var query = new QueryText();
    var rowsOf =
        query.select(
            "SELECT %s FROM %s WHERE %s ORDER BY %s LIMIT %s"
                .formatted(
                    Yql.names(selected),
                    table.yql(),
                    order.after(query, session.bookmarks().after(read, token)),
                    order.order(),
                    maxRows + 1));
    Results results = run(transactionId, query);
    List<Value> rows = rowsOf.apply(results);
    List<M> page =
        PageRoom.fill(
            maxRows,
            rows.stream()
                .map(row ->
                    convert.apply(
                        row.getItemsList().stream()
                            .limit(columns.size())
                            .map(Values::stored)
                            .toList())));
    if (page.size() == rows.size() && !results.cut()) {
      return new Page<>(page, "");
    }
    if (page.isEmpty()) {
      throw Results.partial();
    }
    Value last = rows.get(page.size() - 1);
    List<Value> key =
        order.names().stream().map(column -> last.getItems(selected.indexOf(column))).toList();
    return new Page<>(page, session.bookmarks().mark(read, key));
  }

  private Results run(String transactionId, QueryText query) {
    return session
        .transactions()
        .within(
            transactionId,
            transaction ->
                transaction.isPresent()
                    ? transaction.get().scan(query.query(), PageRoom.BYTES)
                    : table.scan(session, query, PageRoom.BYTES));
  }
}
