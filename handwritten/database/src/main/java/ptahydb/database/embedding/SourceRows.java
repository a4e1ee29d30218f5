package ptahydb.database.embedding;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import ptahydb.database.connection.QueryText;
import ptahydb.database.connection.Results;
import ptahydb.database.connection.Values;
import ptahydb.database.session.PageRoom;
import ptahydb.database.session.Session;
import ptahydb.engine.embedding.Source;
import ptahydb.kernel.type.Literal;
import ptahydb.kernel.yql.Yql;
import tech.ydb.proto.ValueProtos.Value;

/** Reads the rows of a generation's source that its filter selects. */
public record SourceRows(Session session, Source source) {

  /** The version is empty where the source has none. */
  public record Content(List<Optional<String>> inputs, String version) {}

  public record Keyed(List<String> key, Content content) {}

  /** Some rows in key order, and whether they are the last. */
  public record Stretch(List<Keyed> rows, boolean last) {}

  /** An empty key starts at the beginning. It may give one row more than was asked for. */
  public Stretch after(List<String> key, int maxRows) {
    KeyedTable table = KeyedTable.source(session, source);
    List<Value> bound =
        key.isEmpty()
            ? List.of()
            : table.parse(key).stream().map(part -> Values.value(part.stored())).toList();
    var query = new QueryText();
    var rows =
        query.select(
            "SELECT %s, %s FROM %s WHERE %s AND %s ORDER BY %s LIMIT %s"
                .formatted(
                    Yql.aliased("key", Cells.asText(source.key())),
                    content(),
                    table.rows().yql(),
                    table.key().after(query, bound),
                    source.condition(),
                    table.key().order(),
                    maxRows + 1));
    Results results = table.rows().scan(session, query, PageRoom.BYTES);
    List<Keyed> read =
        rows.apply(results).stream()
            .map(Cells::new)
            .map(row -> new Keyed(row.key(source.key()), row.content(source)))
            .toList();
    if (read.isEmpty()) {
      results.whole();
    }
    return new Stretch(read, read.size() <= maxRows && !results.cut());
  }

  /** Those of the rows at some keys that are still there. */
  public List<Keyed> at(List<List<String>> keys) {
    KeyedTable table = KeyedTable.source(session, source);
    Map<List<Literal>, List<String>> spellings = table.spellings(keys);
    var query = new QueryText();
    return table
        .rows()
        .select(
            session,
            query,
            "SELECT %s, %s FROM %s WHERE %s AND %s ORDER BY %s"
                .formatted(
                    table.key().order(),
                    content(),
                    table.rows().yql(),
                    table.key().among(query, spellings.keySet()),
                    source.condition(),
                    table.key().order()))
        .stream()
        .map(Cells::new)
        .map(row -> new Keyed(requireNonNull(spellings.get(table.read(row))), row.content(source)))
        .toList();
  }

  private String content() {
    return Yql.aliased("field", Cells.asText(source.fields()));
  }
}
