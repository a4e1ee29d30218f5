package ptahydb.database.connection;

import static ptahydb.kernel.Reason.number;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.Stored;
import tech.ydb.proto.ValueProtos.ResultSet;
import tech.ydb.proto.ValueProtos.Value;

/** What a query returned, as far as it fits the limit. */
public final class Results implements AutoCloseable {
  public static final int MAX_BYTES = 64 << 20;

  /** YDB's own words on a query it failed. They may quote the query, so they make no reason. */
  public record Complaint(String status, String text) {}

  /** A column of a container or of a type that no table stores has no type here. */
  public record Column(String name, Optional<ColumnType> type) {}

  private final int byteLimit;
  private final boolean keepsLastPart;
  private final Optional<RowStream> stream;
  private final Map<Long, ResultSet.Builder> sets = new HashMap<>();
  private long bytes;
  private boolean cut;
  private Optional<Complaint> complaint = Optional.empty();

  private Results(int byteLimit, boolean keepsLastPart, Optional<RowStream> stream) {
    this.stream = stream;
    this.byteLimit = byteLimit;
    this.keepsLastPart = keepsLastPart;
  }

  /** Keeps the part that crosses the limit too, so that a result with any row gives one. */
  static Results first(int bytes) {
    return new Results(bytes, true, Optional.empty());
  }

  public static Results kept() {
    return new Results(MAX_BYTES, false, Optional.empty());
  }

  public static Results discarded() {
    return new Results(0, false, Optional.empty());
  }

  /** Keeps the rows of the first result for {@link #nextRow}, until it is closed. */
  public static Results streamed() {
    return new Results(0, false, Optional.of(new RowStream()));
  }

  synchronized void add(long index, ResultSet part) {
    ResultSet.Builder set = sets.computeIfAbsent(index, _ -> ResultSet.newBuilder());
    if (set.getColumnsCount() == 0) {
      set.addAllColumns(part.getColumnsList());
    }
    if (stream.isPresent()) {
      cut |= index == 0 && !stream.get().add(part);
      return;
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
    close();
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

  /** The next row of a streamed result. A value of a type that no table stores is refused. */
  public <V> Optional<List<V>> nextRow(
      List<Column> columns, BiFunction<ColumnType, Stored, V> convert, V forNull) {
    return stream
        .orElseThrow()
        .next()
        .map(row ->
            IntStream.range(0, columns.size())
                .mapToObj(i ->
                    row.getItems(i).hasNullFlagValue()
                        ? forNull
                        : cell(i, columns.get(i), row.getItems(i), convert))
                .toList());
  }

  private static <V> V cell(
      int index, Column column, Value cell, BiFunction<ColumnType, Stored, V> convert) {
    try {
      return column
          .type()
          .flatMap(type -> Values.stored(cell).map(stored -> convert.apply(type, stored)))
          .orElseThrow(() ->
              Refusal.unsupported(
                  "its type cannot be returned; select a type that a table can store"));
    } catch (Refusal refusal) {
      throw refusal.about("column %s of the result", number(index + 1L));
    }
  }

  @Override
  public void close() {
    stream.ifPresent(RowStream::close);
  }

  /** For a read that needs every row. */
  @CanIgnoreReturnValue
  public Results whole() {
    if (cut()) {
      throw partial();
    }
    return this;
  }

  public static Refusal partial() {
    return Refusal.precondition(
        "YDB returned only a part of the rows, or more than %s bytes of them", number(MAX_BYTES));
  }

  /** Whether rows are missing from the end. */
  public synchronized boolean cut() {
    return cut;
  }

  public synchronized Optional<Complaint> complaint() {
    return complaint;
  }
}
