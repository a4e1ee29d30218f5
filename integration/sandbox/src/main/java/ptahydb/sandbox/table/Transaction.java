package ptahydb.sandbox.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.IssueCode;
import ptahydb.sandbox.core.Line;
import tech.ydb.proto.YdbQueryStats.QueryPhaseStats;

/**
 * A transaction as YDB runs one: it reads a snapshot, never waits, and locks the key ranges it
 * reads. A commit by another into a locked range breaks the lock, and then this one cannot write.
 */
public final class Transaction {

  /** The isolation a client asks for. All read a snapshot here, which the weaker modes allow. */
  public enum Mode {
    SERIALIZABLE_READ_WRITE,
    SNAPSHOT_READ_ONLY,
    ONLINE_READ_ONLY,
    STALE_READ_ONLY
  }

  private record Lock(RowStore rows, KeyRange range) {}

  private static final long MAX_PROGRAM_BYTES = 48 << 20;
  private static final long MAX_BUFFER_BYTES = 64 << 20;

  private final AtomicLong lastCommit;
  private final Mode mode;
  private final Map<Table, Long> schemaVersions = new HashMap<>();
  private final Set<Lock> locks = new HashSet<>();
  private final Map<RowStore.Cell, UnaryOperator<Optional<Row>>> changes = new HashMap<>();
  private final List<String> queries = new ArrayList<>();
  private final QueryPhaseStats.Builder statistics = QueryPhaseStats.newBuilder();
  private long snapshot;

  public Transaction(AtomicLong lastCommit, Mode mode) {
    this.lastCommit = lastCommit;
    this.mode = mode;
  }

  public Mode mode() {
    return mode;
  }

  /** The texts that ran in it, to which each query adds its own. */
  public List<String> queries() {
    return queries;
  }

  /** The rows that its latest query wrote, by statement. */
  public QueryPhaseStats.Builder statistics() {
    return statistics;
  }

  /** Notes a table a statement uses. The first one fixes the snapshot. */
  public void use(Table table) {
    if (schemaVersions.isEmpty()) {
      snapshot = lastCommit.get();
    }
    schemaVersions.putIfAbsent(table, table.version());
    requireSameSchemas();
  }

  public Stream<Row> read(RowStore rows, KeyRange range, boolean descending) {
    locks.add(new Lock(rows, range));
    return rows.cells(range, descending)
        .map(cell -> changes.getOrDefault(cell, row -> row).apply(cell.at(snapshot)))
        .filter(Optional::isPresent)
        .map(Optional::get);
  }

  /** Changes the row with the same key. The change applies to the row as it is at the commit. */
  void write(RowStore rows, Row keyed, UnaryOperator<Optional<Row>> change) {
    changes.merge(rows.cellOf(keyed), change, (first, then) -> row -> then.apply(first.apply(row)));
  }

  /**
   * Refuses more writes than fit one shard's program on 25.1, or the write buffer on later lines.
   * No table splits here, so all of them count together.
   */
  public void checkSize(Line line) {
    long bytes =
        changes.entrySet().stream()
            .flatMap(change -> change.getValue().apply(change.getKey().at(snapshot)).stream())
            .mapToLong(Row::bytes)
            .sum();
    if (line == Line.V25_1 && bytes > MAX_PROGRAM_BYTES) {
      throw new Failure(IssueCode.PROGRAM_TOO_LARGE, "Datashard program size limit exceeded");
    }
    if (bytes > MAX_BUFFER_BYTES) {
      throw new Failure(
          IssueCode.UNMET_PRECONDITION,
          "Out of buffer memory. Used %d bytes of %d bytes.".formatted(bytes, MAX_BUFFER_BYTES));
    }
  }

  /** Returns the rows that it leaves, or nothing if it wrote nothing. */
  public Optional<List<Row>> commit() {
    if (changes.isEmpty()) {
      return Optional.empty();
    }
    requireSameSchemas();
    if (locks.stream()
        .flatMap(lock -> lock.rows.cells(lock.range, false))
        .anyMatch(cell -> cell.changedAfter(snapshot))) {
      throw new Failure(IssueCode.LOCKS_INVALIDATED, "Transaction locks invalidated.");
    }
    long step = lastCommit.incrementAndGet();
    changes.forEach((cell, change) -> cell.commit(step, change));
    return Optional.of(changes.keySet().stream().flatMap(cell -> cell.at(step).stream()).toList());
  }

  private void requireSameSchemas() {
    if (schemaVersions.entrySet().stream().anyMatch(e -> e.getKey().version() != e.getValue())) {
      throw new Failure(IssueCode.SCHEME_MISMATCH, "Table scheme changed during the transaction.");
    }
  }
}
