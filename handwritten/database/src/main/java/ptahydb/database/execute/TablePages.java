package ptahydb.database.execute;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import ptahydb.database.connection.Connection;
import ptahydb.database.connection.Query;
import ptahydb.database.connection.Results;
import ptahydb.engine.table.Tables;
import ptahydb.generated.TableColumn;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.Stored;
import ptahydb.kernel.yql.Yql;
import tech.ydb.proto.ValueProtos.Value;

/**
 * Reads a table in key order, a bounded page at a time. Each page is a snapshot of its own, since
 * one query over a large table would outlast YDB's limit on its duration.
 *
 * @param values the expressions to read, which each row holds after its key
 */
record TablePages(Connection connection, SchemePath path, YdbTable table, List<String> values) {
  /** With the rows of 20 covering indexes, this stays below the 48 MiB of one transaction. */
  private static final int PAGE_BYTES = 2 << 20;

  /** A value takes far more of the heap than of the wire. */
  private static final int PAGE_VALUES = 50_000;

  /** Nothing tells how large the rows are, so pages start at one row and grow by this factor. */
  private static final int GROWTH = 8;

  /** Some rows, never none, and the key that ended the page before them. */
  record Page(Optional<List<Value>> after, List<Value> last, List<List<Value>> rows) {}

  List<TableColumn> key() {
    return table.key().stream().map(name -> Tables.column(table, name).orElseThrow()).toList();
  }

  void forEach(int mostRows, Consumer<Page> reader) {
    int width = table.key().size();
    int most = Math.min(mostRows, PAGE_VALUES / (width + values.size()));
    Optional<List<Value>> after = Optional.empty();
    for (int limit = 1; ; ) {
      Results results =
          connection.scan(query(after, limit), PAGE_BYTES, Reason.of("read the table %s", path));
      List<Value> read = results.set(0).getRowsList();
      List<Value> taken = fitting(read);
      boolean full = results.cut() || taken.size() < read.size();
      if (!taken.isEmpty()) {
        List<Value> last = List.copyOf(taken.getLast().getItemsList().subList(0, width));
        reader.accept(
            new Page(
                after,
                last,
                taken.stream()
                    .map(row -> row.getItemsList().subList(width, row.getItemsCount()))
                    .toList()));
        after = Optional.of(last);
      } else if (full) {
        throw Refusal.precondition("YDB cut a read of the table %s short", path);
      }
      if (!full && taken.size() < limit) {
        return;
      }
      // Aiming below a whole page keeps rows of uneven sizes from being read twice.
      long rowBytes = 1 + taken.stream().mapToLong(Value::getSerializedSize).sum() / taken.size();
      limit = Math.clamp(PAGE_BYTES * 3L / 4 / rowBytes, 1, Math.min(most, limit * GROWTH));
    }
  }

  /** The first rows that fit a page, and at least one. */
  private static List<Value> fitting(List<Value> rows) {
    long bytes = 0;
    for (int count = 0; count < rows.size(); count++) {
      bytes += rows.get(count).getSerializedSize();
      if (bytes > PAGE_BYTES && count > 0) {
        return rows.subList(0, count);
      }
    }
    return rows;
  }

  private Query query(Optional<List<Value>> after, int limit) {
    var range = new KeyRanges(key());
    after.ifPresent(range::after);
    String key = Yql.names(table.key());
    String rows = range.parameter(ColumnType.of(ColumnType.Kind.UINT64), new Stored.Uint64(limit));
    return range.query(
        "SELECT " + key + ", " + Yql.aliased("value", values) + " FROM " + path.yql(),
        " ORDER BY " + key + " LIMIT " + rows);
  }
}
