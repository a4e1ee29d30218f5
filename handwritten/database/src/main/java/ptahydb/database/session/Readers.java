package ptahydb.database.session;

import static ptahydb.kernel.Reason.number;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

/**
 * The results that the host reads page by page, each under a single-use handle. One ends with its
 * last page, a page that fails, its transaction or the session.
 */
public final class Readers {
  private static final int MAX_HANDLES = 1_000_000;
  private static final int MAX_OPEN = 16;

  /** The contract's bound on a page, less room for what the reply holds beside the items. */
  private static final int PAGE_BYTES = (3 << 20) - (16 << 10);

  private static final int FRAMING_BYTES = 6;

  /**
   * What a reader gives out.
   *
   * @param binding what every request for a page must repeat
   * @param exists false for a store that is not there
   * @param cut why the items are not all, if they are not; the page after them fails with it
   */
  public record Snapshot(
      Object binding,
      String transaction,
      boolean exists,
      List<? extends Message> items,
      Optional<Reason> cut) {}

  public record Page(boolean exists, List<? extends Message> items, boolean last) {}

  private record Position(Snapshot snapshot, long page, int item) {}

  private final Transactions transactions;
  private final Set<String> used = new HashSet<>();
  private final Set<String> opening = new HashSet<>();
  private final Map<String, Position> open = new HashMap<>();

  Readers(Transactions transactions) {
    this.transactions = transactions;
  }

  /** Takes a snapshot under a handle. If there is no room for it, it is not even taken. */
  public void open(String id, Supplier<Snapshot> read) {
    admit(id);
    Snapshot snapshot = null;
    try {
      snapshot = read.get();
    } finally {
      keep(id, snapshot);
    }
  }

  private synchronized void admit(String id) {
    dropEnded();
    if (used.size() >= MAX_HANDLES || open.size() + opening.size() >= MAX_OPEN) {
      throw Refusal.precondition(
          "a session keeps at most %s results open, and %s in all",
          number(MAX_OPEN), number(MAX_HANDLES));
    }
    if (!used.add(id)) {
      throw Refusal.precondition("the reader's handle was used before");
    }
    opening.add(id);
  }

  /** A reader that was closed while it opened stays closed. */
  private synchronized void keep(String id, @Nullable Snapshot snapshot) {
    if (opening.remove(id) && snapshot != null) {
      open.put(id, new Position(snapshot, 0, 0));
    }
  }

  /** Gives out a page, counted from 0, once. */
  public synchronized Page page(String id, Object binding, long page, int maxItems) {
    dropEnded();
    Position at = open.get(id);
    if (at == null || !at.snapshot().binding().equals(binding)) {
      throw Refusal.precondition("the session has no such open result");
    }
    open.remove(id);
    if (page != at.page()) {
      throw Refusal.precondition("the next page of the result was page %s", number(at.page()));
    }
    Snapshot snapshot = at.snapshot();
    List<? extends Message> items = snapshot.items();
    int end = at.item();
    for (long bytes = 0; end < items.size() && end - at.item() < maxItems; end++) {
      bytes += items.get(end).getSerializedSize() + FRAMING_BYTES;
      if (bytes > PAGE_BYTES) {
        break;
      }
    }
    boolean last = end == items.size() && snapshot.cut().isEmpty();
    // A statement's first page also carries its outcome, which must not be lost with the rows.
    if (!last && end == at.item() && page > 0) {
      throw Refusal.precondition(
          "%s",
          snapshot
              .cut()
              .filter(_ -> at.item() == items.size())
              .orElse(Reason.of("a row of the result is larger than a page of 3 MiB")));
    }
    if (!last) {
      open.put(id, new Position(snapshot, page + 1, end));
    }
    return new Page(snapshot.exists(), items.subList(at.item(), end), last);
  }

  /** Also stops a handle that was never opened from opening later. */
  public synchronized void close(String id) {
    if (used.size() < MAX_HANDLES) {
      used.add(id);
    }
    opening.remove(id);
    open.remove(id);
  }

  synchronized void closeAll() {
    used.clear();
    opening.clear();
    open.clear();
  }

  private void dropEnded() {
    open.values()
        .removeIf(at -> {
          String transaction = at.snapshot().transaction();
          return !transaction.isEmpty() && transactions.open(transaction).isEmpty();
        });
  }
}
