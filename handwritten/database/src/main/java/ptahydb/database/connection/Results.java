package ptahydb.database.connection;

import static ptahydb.kernel.Reason.number;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.Stored;
import tech.ydb.proto.ValueProtos.ResultSet;
import tech.ydb.proto.ValueProtos.Value;

/** What a query returned, as far as it fits the limit. */
public final class Results {
  public static final int MAX_BYTES = 64 << 20;

  /** YDB's own words on a query it failed. They may quote the query, so they make no reason. */
  public record Complaint(String status, String text) {}

  /** A column of a container or of a type that no table stores has no type here. */
  public record Column(String name, Optional<ColumnType> type) {}

  private final int byteLimit;
  private final boolean keepsLastPart;
  private final Map<Long, ResultSet.Builder> sets = new HashMap<>();
  private long bytes;
  private boolean cut;
  private Optional<Complaint> complaint = Optional.empty();

  private Results(int byteLimit, boolean keepsLastPart) {
    this.byteLimit = byteLimit;
    this.keepsLastPart = keepsLastPart;
  }

  /** Keeps the part that crosses the limit too, so that a result with any row gives one. */
  static Results first(int bytes) {
    return new Results(bytes, true);
  }

  public static Results kept() {
    return new Results(MAX_BYTES, false);
  }

  public static Results discarded() {
    return new Results(0, false);
  }

  synchronized void add(long index, ResultSet part) {
    ResultSet.Builder set = sets.computeIfAbsent(index, _ -> ResultSet.newBuilder());
    if (set.getColumnsCount() == 0) {
      set.addAllColumns(part.getColumnsList());
    }
    boolean crossing = keepsLastPart && !cut;
    bytes += part.getSerializedSize();
    cut |= bytes > byteLimit || part.getTruncated();
    if (!cut || crossing) {
      set.addAllRows(part.getRowsList());
    }
  }

  synchronized void failed(CallFailure.Answered answer) {
    complaint = Optional.of(new Complaint(answer.status.name(), answer.issues.quote()));
  }

  /** Forgets an earlier attempt. */
  synchronized void clear() {
    sets.clear();
    bytes = 0;
    cut = false;
    complaint = Optional.empty();
  }

  /** The result of the query's n-th SELECT, from 0; with no columns if there was none. */
  public synchronized ResultSet set(long index) {
    return sets.getOrDefault(index, ResultSet.newBuilder()).build();
  }

  /** The columns of the first result. */
  public List<Column> columns() {
    return set(0).getColumnsList().stream()
        .map(column -> new Column(column.getName(), Values.columnType(column.getType())))
        .toList();
  }

  /** Converts the rows of the first result in order, and refuses at a value that has no type. */
  public <V> void forEachRow(
      BiFunction<ColumnType, Stored, V> convert, V forNull, Consumer<List<V>> rows) {
    List<Column> columns = columns();
    for (Value row : set(0).getRowsList()) {
      List<V> values = new ArrayList<>();
      for (Column column : columns) {
        Value cell = row.getItems(values.size());
        values.add(
            cell.hasNullFlagValue()
                ? forNull
                : Refusal.concerning(
                    Reason.of("column %s of the result", number(values.size() + 1L)),
                    () ->
                        column
                            .type()
                            .flatMap(type ->
                                Values.stored(cell).map(stored -> convert.apply(type, stored)))
                            .orElseThrow(() ->
                                Refusal.unsupported(
                                    "its type cannot be returned; select a type that a table can store"))));
      }
      rows.accept(values);
    }
  }

  /** Whether rows are missing from the end. */
  public synchronized boolean cut() {
    return cut;
  }

  public synchronized Optional<Complaint> complaint() {
    return complaint;
  }
}
