package ptahydb.database.embedding;

import static ptahydb.kernel.Reason.name;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import ptahydb.database.connection.Values;
import ptahydb.database.rows.Keyset;
import ptahydb.database.rows.RowSource;
import ptahydb.database.session.Session;
import ptahydb.engine.embedding.Generation;
import ptahydb.engine.embedding.Source;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.Literal;
import ptahydb.wire.ydb.table.StoreType;

/**
 * A row table whose primary key starts with the source's key. Only by its primary key does YDB read
 * a page as a range and write exactly one row.
 */
record KeyedTable(RowSource rows, Keyset key) {

  static KeyedTable source(RowSource table, Source source) {
    source.fields().forEach(table::type);
    return of(table, source.key(), source.key());
  }

  static KeyedTable source(Session session, Source source) {
    return source(RowSource.existing(session, source.table()), source);
  }

  /** The table of the vectors, which need not have their columns yet. */
  static KeyedTable target(RowSource table, Generation generation) {
    List<String> key = generation.source().key();
    List<String> whole = new ArrayList<>(key);
    if (generation.ownsTable()) {
      whole.add(generation.location().ordinalColumn());
    }
    return of(table, key, whole);
  }

  /** The same once it is prepared. */
  static KeyedTable prepared(Session session, Generation generation) {
    RowSource table = RowSource.existing(session, generation.location().table());
    if (generation.ownsTable()) {
      Ownership.requireMark(table, generation.location());
    }
    generation.location().columns().forEach(table::type);
    return target(table, generation);
  }

  private static KeyedTable of(RowSource table, List<String> key, List<String> whole) {
    if (table.described().getStoreType() == StoreType.STORE_TYPE_COLUMN) {
      throw Refusal.unsupported(
          "%s is a column table; a generation needs a row table", table.path());
    }
    if (!table.key().equals(whole)) {
      throw Refusal.unsupported(
          "the key fields must make the primary key of %s, in its order: it is %s, not %s",
          table.path(), names(table.key()), names(whole));
    }
    return new KeyedTable(table, table.orderedBy(key));
  }

  private static Mention names(List<String> columns) {
    return Reason.list(columns.stream().map(Reason::name).toList());
  }

  List<Literal> parse(List<String> components) {
    if (components.size() != key.columns().size()) {
      throw Refusal.invalid("a key needs one component for each key field");
    }
    return IntStream.range(0, components.size())
        .mapToObj(i ->
            Refusal.concerning(
                Reason.of("key column %s", name(key.names().get(i))),
                () -> Literal.parse(key.columns().get(i).type(), components.get(i))))
        .toList();
  }

  /** Each key under its value, so that a reply can name a row as the request spelled it. */
  Map<List<Literal>, List<String>> spellings(List<List<String>> keys) {
    Map<List<Literal>, List<String>> spellings = new LinkedHashMap<>();
    for (List<String> components : keys) {
      if (spellings.put(parse(components), components) != null) {
        throw Refusal.invalid("the request names a key twice");
      }
    }
    return spellings;
  }

  /** Reads the key's own columns, which no NULL is among. */
  List<Literal> read(Cells row) {
    return key.columns().stream()
        .map(column -> Literal.of(column.type(), Values.stored(row.next()).orElseThrow()))
        .toList();
  }
}
