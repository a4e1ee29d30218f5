package ptahydb.database.connection;

import static ptahydb.kernel.Reason.number;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import tech.ydb.proto.ValueProtos.ResultSet;
import tech.ydb.proto.ValueProtos.Value;

/**
 * The rows of an operator's query, however many. They arrive whole before the first is read, since
 * only the end of a query shows that it succeeded; what passes a few megabytes waits in a file.
 */
final class RowStream implements AutoCloseable {
  private static final long MAX_BYTES = 1L << 30;
  private static final int HELD_BYTES = 4 << 20;

  private final Deque<Value> held = new ArrayDeque<>();
  private @Nullable Spool spool;
  private long bytes;
  private Optional<Reason> cut = Optional.empty();

  /** Takes a part, and says whether it can take more. */
  synchronized boolean add(ResultSet part) {
    bytes += part.getSerializedSize();
    if (cut.isEmpty() && (bytes > MAX_BYTES || part.getTruncated())) {
      cut =
          Optional.of(
              Reason.of("a statement returns at most %s bytes; narrow it", number(MAX_BYTES)));
    }
    try {
      if (cut.isEmpty() && bytes <= HELD_BYTES) {
        held.addAll(part.getRowsList());
      } else if (cut.isEmpty()) {
        spool = spool == null ? new Spool() : spool;
        spool.write(part);
      }
    } catch (IOException _) {
      release();
      cut = Optional.of(noRoom());
    }
    return cut.isEmpty();
  }

  /** The next row. Where rows are missing from the end, this refuses instead of ending. */
  synchronized Optional<Value> next() {
    try {
      while (held.isEmpty() && spool != null) {
        spool.read().ifPresentOrElse(part -> held.addAll(part.getRowsList()), this::release);
      }
    } catch (IOException _) {
      release();
      cut = Optional.of(noRoom());
    }
    if (held.isEmpty() && cut.isPresent()) {
      throw new Refusal(Refusal.Kind.PRECONDITION, cut.get());
    }
    return Optional.ofNullable(held.poll());
  }

  /** Forgets every row. */
  @Override
  public synchronized void close() {
    release();
    held.clear();
    bytes = 0;
    cut = Optional.empty();
  }

  private void release() {
    if (spool != null) {
      spool.close();
      spool = null;
    }
  }

  private static Reason noRoom() {
    return Reason.of(
        "the rows past the first %s bytes wait in a file, which the temporary directory did not take",
        number(HELD_BYTES));
  }
}
