package ptahydb.database.embedding;

import static ptahydb.kernel.Reason.number;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import ptahydb.database.connection.QueryText;
import ptahydb.database.connection.Results;
import ptahydb.database.rows.RowPages;
import ptahydb.database.session.PageRoom;
import ptahydb.database.session.Session;
import ptahydb.engine.embedding.Generation;
import ptahydb.engine.embedding.Location;
import ptahydb.engine.embedding.Source;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.yql.Yql;
import tech.ydb.proto.ValueProtos.Value;

/**
 * Walks a generation's source and its stored rows side by side. One query reads a range of each and
 * has YDB merge them by key, so a page costs its own rows whatever the tables' size.
 */
public final class Verification {
  /** The width is that of the vector, and 0 for none. */
  public record StoredRow(long ordinal, Batches.State state, int width) {}

  /** A key, with its source row if the filter selects that, and the rows stored at it. */
  public record Position(
      List<String> key, Optional<SourceRows.Content> source, List<StoredRow> stored) {}

  private record Group(
      List<Value> key,
      List<Value> keyText,
      Optional<SourceRows.Content> source,
      List<StoredRow> stored) {

    /** A row that is neither selected nor written is none of the generation's concern. */
    boolean matters() {
      return source.isPresent()
          || stored.stream().anyMatch(row -> !row.state().generation().isEmpty());
    }
  }

  private record Stretch(List<Group> groups, boolean last) {}

  private final Session session;
  private final Generation generation;
  private final Source source;
  private final KeyedTable read;
  private final KeyedTable written;

  public Verification(Session session, Generation generation) {
    this.session = session;
    this.generation = generation;
    source = generation.source();
    written = KeyedTable.prepared(session, generation);
    read = KeyedTable.source(session, source);
  }

  /** Never splits the rows that a position converts to. */
  public <M extends Message> RowPages.Page<M> page(
      String token, int maxRows, Function<Position, List<M>> convert) {
    List<Object> walk = List.of(generation.location(), read.key());
    List<Value> after = session.bookmarks().after(walk, token);
    var room = new PageRoom(maxRows);
    List<M> page = new ArrayList<>();
    while (page.isEmpty()) {
      // A key takes a row of each side, and only a row of the next key shows that it has no more.
      Stretch stretch = stretch(after, 2 * maxRows + 1);
      boolean full = stretch.groups().isEmpty() && !stretch.last();
      for (Group group : stretch.groups()) {
        List<M> rows = group.matters() ? convert.apply(position(group)) : List.of();
        if (!room.takes(rows)) {
          full = true;
          break;
        }
        page.addAll(rows);
        after = group.key();
      }
      if (full && page.isEmpty()) {
        throw Refusal.precondition(
            "the chunks of one key, each with its source text, are more than a page of %s rows and 3 MiB",
            number(maxRows));
      }
      if (!full && stretch.last()) {
        return new RowPages.Page<>(page, "");
      }
    }
    return new RowPages.Page<>(page, session.bookmarks().mark(walk, after));
  }

  private Position position(Group group) {
    return new Position(
        new Cells(group.keyText()).key(source.key()), group.source(), group.stored());
  }

  /** The source is read unfiltered, so that neither side runs ahead of the other. */
  private Stretch stretch(List<Value> after, int limit) {
    Location location = generation.location();
    List<String> sourceSide = new ArrayList<>(Cells.asText(source.fields()));
    sourceSide.addFirst("COALESCE(" + source.condition() + ", false)");
    List<String> storedSide =
        new ArrayList<>(location.stateColumns().stream().map(Yql::name).toList());
    storedSide.addFirst(generation.ownsTable() ? Yql.name(location.ordinalColumn()) : "0l");
    storedSide.add("LENGTH(" + Yql.name(location.column()) + ")");

    var query = new QueryText();
    String key = read.key().order();
    String later = read.key().after(query, after);
    BiFunction<KeyedTable, String, String> side =
        (table, values) ->
            "SELECT * FROM (SELECT %s, %s FROM %s WHERE %s ORDER BY %s LIMIT %s)"
                .formatted(
                    key, values, table.rows().yql(), later, Yql.names(table.rows().key()), limit);
    List<String> storedNames = Yql.aliases("stored", storedSide.size());
    var rowsOf =
        query.select(
            "SELECT %s, %s, %s, %s FROM (%s UNION ALL %s) ORDER BY %s, %s LIMIT %s"
                .formatted(
                    key,
                    Yql.aliased("key", Cells.asText(source.key())),
                    Yql.names(Yql.aliases("source", sourceSide.size())),
                    Yql.names(storedNames),
                    side.apply(read, Yql.aliased("source", sourceSide)),
                    side.apply(written, Yql.aliased("stored", storedSide)),
                    key,
                    Yql.name(storedNames.getFirst()),
                    limit));
    Results results = read.rows().scan(session, query, 2 * PageRoom.BYTES);
    List<Value> rows = rowsOf.apply(results);
    List<Group> groups = grouped(rows);
    boolean last = rows.size() < limit && !results.cut();
    return new Stretch(last ? groups : groups.subList(0, Math.max(groups.size() - 1, 0)), last);
  }

  /** A key's source row has no ordinal, and so comes first. */
  private List<Group> grouped(List<Value> rows) {
    List<Group> groups = new ArrayList<>();
    for (Value row : rows) {
      var cells = new Cells(row);
      List<Value> key = cells.next(source.key().size());
      List<Value> keyText = cells.next(source.key().size());
      boolean selected = cells.next().getBoolValue();
      SourceRows.Content content = cells.content(source);
      Value ordinal = cells.next();
      if (groups.isEmpty() || !groups.getLast().key().equals(key)) {
        groups.add(
            new Group(key, keyText, Optional.of(content).filter(_ -> selected), new ArrayList<>()));
      }
      if (!ordinal.hasNullFlagValue()) {
        groups
            .getLast()
            .stored()
            .add(
                new StoredRow(
                    ordinal.getInt64Value(),
                    cells.state(),
                    Generation.width(cells.next().getUint32Value())));
      }
    }
    return groups;
  }
}
