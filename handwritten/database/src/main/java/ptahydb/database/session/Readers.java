package ptahydb.database.session;

import static ptahydb.kernel.Reason.number;

import com.google.protobuf.Message;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import ptahydb.kernel.Refusal;

/**
 * The results that the host reads page by page, each under a single-use handle. One ends with its
 * last page, a page that fails, its transaction or the session.
 */
public final class Readers {
  private static final int MAX_HANDLES = 1_000_000;
  private static final int MAX_OPEN = 16;

  /**
   * What a reader gives out.
   *
   * @param binding what every request for a page must repeat
   * @param exists false for a store that is not there
   * @param items gives the next, or nothing at the end; a refusal fails the page that reaches it
   */
  public record Snapshot(
      Object binding,
      String transaction,
      boolean exists,
      Supplier<Optional<? extends Message>> items,
      Runnable release) {

    public static Snapshot of(
        Object binding, String transaction, Optional<? extends List<? extends Message>> items) {
      Deque<Message> rest = new ArrayDeque<>();
      items.ifPresent(rest::addAll);
      return new Snapshot(
          binding,
          transaction,
          items.isPresent(),
          () -> Optional.ofNullable(rest.poll()),
          () -> {});
    }
  }

  public record Page(boolean exists, List<? extends Message> items, boolean last) {}

  /** A snapshot, read one item ahead so that a page knows whether it is the last. */
  private static final class Position {
    final Snapshot snapshot;
    long page;
    Optional<? extends Message> next = Optional.empty();
    Optional<Refusal> failure = Optional.empty();

    Position(Snapshot snapshot) {
      this.snapshot = snapshot;
      advance();
    }

    void advance() {
      try {
        next = snapshot.items().get();
      } catch (Refusal refusal) {
        next = Optional.empty();
        failure = Optional.of(refusal);
      }
    }
  }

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
      open.put(id, new Position(snapshot));
    } else if (snapshot != null) {
      snapshot.release().run();
    }
  }

  /** Gives out a page, counted from 0, once. */
  public synchronized Page page(String id, Object binding, long page, int maxItems) {
    dropEnded();
    Position at = open.get(id);
    if (at == null || !at.snapshot.binding().equals(binding)) {
      throw Refusal.precondition("the session has no such open result");
    }
    if (page != at.page) {
      end(id);
      throw Refusal.precondition("the next page of the result was page %s", number(at.page));
    }
    var room = new PageRoom(maxItems);
    List<Message> items = new ArrayList<>();
    for (; at.next.isPresent() && room.takes(List.of(at.next.get())); at.advance()) {
      items.add(at.next.get());
    }
    boolean last = at.next.isEmpty() && at.failure.isEmpty();
    // A statement's first page also carries its outcome, which must not be lost with the rows.
    if (!last && items.isEmpty() && page > 0) {
      end(id);
      throw at.failure
          .map(failure -> new Refusal(Refusal.Kind.PRECONDITION, failure.reason()))
          .orElseGet(PageRoom::tooLarge);
    }
    at.page++;
    if (last) {
      end(id);
    }
    return new Page(at.snapshot.exists(), items, last);
  }

  /** Also stops a handle that was never opened from opening later. */
  public synchronized void close(String id) {
    if (used.size() < MAX_HANDLES) {
      used.add(id);
    }
    opening.remove(id);
    end(id);
  }

  synchronized void closeAll() {
    used.clear();
    opening.clear();
    List.copyOf(open.keySet()).forEach(this::end);
  }

  private void end(String id) {
    Optional.ofNullable(open.remove(id)).ifPresent(at -> at.snapshot.release().run());
  }

  private void dropEnded() {
    Map.copyOf(open)
        .forEach((id, at) -> {
          String transaction = at.snapshot.transaction();
          if (!transaction.isEmpty() && transactions.open(transaction).isEmpty()) {
            end(id);
          }
        });
  }
}
