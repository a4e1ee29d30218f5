package ptahydb.sandbox.table;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The rows of a table or of an index in key order, each with its committed versions. */
public final class RowStore {

  /** The history of one key: from each commit step on, a row or its absence. */
  static final class Cell {
    private final NavigableMap<Long, Optional<Row>> versions =
        new TreeMap<>(Map.of(0L, Optional.empty()));

    Optional<Row> at(long step) {
      return requireNonNull(versions.floorEntry(step)).getValue();
    }

    boolean changedAfter(long step) {
      return versions.lastKey() > step;
    }

    void commit(long step, UnaryOperator<Optional<Row>> change) {
      versions.put(step, change.apply(at(step)));
    }
  }

  private final List<String> key;
  private final NavigableMap<List<Object>, Cell> cells = new TreeMap<>(KeyRange.ORDER);

  RowStore(List<String> key) {
    this.key = key;
  }

  public List<String> key() {
    return key;
  }

  Cell cellOf(Row row) {
    return cells.computeIfAbsent(row.get(key), _ -> new Cell());
  }

  Stream<Cell> cells(KeyRange range, boolean descending) {
    NavigableMap<List<Object>, Cell> found = range.of(cells);
    // A sub-map counts its entries when asked for a stream, which a LIMIT should not pay for.
    Iterator<Cell> lazy = (descending ? found.descendingMap() : found).values().iterator();
    return StreamSupport.stream(
        Spliterators.spliteratorUnknownSize(lazy, Spliterator.ORDERED), false);
  }

  List<Row> latest() {
    return cells.values().stream().flatMap(cell -> cell.at(Long.MAX_VALUE).stream()).toList();
  }

  /** Changes every version of every row, as a change of the table's columns does. */
  void rewrite(UnaryOperator<Row> change) {
    cells.values().forEach(cell -> cell.versions.replaceAll((_, row) -> row.map(change)));
  }
}
