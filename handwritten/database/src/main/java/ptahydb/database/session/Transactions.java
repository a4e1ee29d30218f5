package ptahydb.database.session;

import static ptahydb.kernel.Reason.number;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import ptahydb.database.connection.Connection;
import ptahydb.database.connection.QueryTransaction;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.lock.Guard;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

/** The host's transactions in one session: one open at a time, each under a single-use handle. */
public final class Transactions {
  /** An ending is kept for the session's life, to answer a repeated finish. */
  private static final int MAX_HANDLES = 1_000_000;

  public enum State {
    COMMITTED,
    ROLLED_BACK,
    NOT_STARTED,
    UNKNOWN
  }

  /**
   * How a transaction ended.
   *
   * @param conflicted whether it lost to another, so that the host may run it again
   */
  public record Ending(State state, Optional<Reason> reason, boolean conflicted) {}

  private record Begun(String id, QueryTransaction transaction) {}

  private final Connection connection;
  private final Guard guard;
  private final ReentrantLock turn = new ReentrantLock();
  private final Map<String, Ending> endings = new HashMap<>();
  private volatile @Nullable Begun latest;
  private volatile boolean closed;

  Transactions(Connection connection, Guard guard) {
    this.connection = connection;
    this.guard = guard;
  }

  public void begin(String id) {
    var _ =
        inTurn(() -> {
          if (endings.containsKey(id)) {
            throw Refusal.precondition("the transaction's handle was used before");
          }
          reserve(id);
          requireNoneOpen();
          retireLatest();
          latest = new Begun(id, connection.begin());
          return id;
        });
  }

  /** Ends a transaction, or says how it ended. A handle never begun can begin no more. */
  public Ending finish(String id, boolean commit) {
    return inTurn(() -> {
      Begun begun = latest;
      if (begun != null && begun.id().equals(id)) {
        if (commit && begun.transaction().isOpen()) {
          endings.put(id, commit(begun.transaction()));
          latest = null;
        }
        retireLatest();
      }
      reserve(id);
      return Objects.requireNonNull(endings.get(id));
    });
  }

  /**
   * Does work in the open transaction of a handle or, for an empty one, in none. No transaction
   * begins or finishes meanwhile.
   */
  public <T> T within(String id, Function<Optional<QueryTransaction>, T> work) {
    return inTurn(() -> {
      if (id.isEmpty()) {
        return work.apply(Optional.empty());
      }
      return work.apply(
          Optional.of(
              open(id)
                  .orElseThrow(() ->
                      Refusal.precondition(
                          "the session has no open transaction under that handle"))));
    });
  }

  boolean anyOpen() {
    Begun begun = latest;
    return begun != null && begun.transaction().isOpen();
  }

  public void requireNoneOpen() {
    if (anyOpen()) {
      throw Refusal.precondition("the session has an open transaction; name it or finish it");
    }
  }

  Optional<QueryTransaction> open(String id) {
    return Optional.ofNullable(latest)
        .filter(begun -> begun.id().equals(id))
        .map(Begun::transaction)
        .filter(QueryTransaction::isOpen);
  }

  /** A transaction that is busy now ends with the connection instead. */
  void close() {
    closed = true;
    if (turn.tryLock()) {
      try {
        retireLatest();
        endings.clear();
      } finally {
        turn.unlock();
      }
    }
  }

  private Ending commit(QueryTransaction transaction) {
    try {
      return switch (guard.write(transaction::commit)) {
        case WriteOutcome.Applied _ -> new Ending(State.COMMITTED, Optional.empty(), false);
        case WriteOutcome.Refused _ -> rollBack(transaction);
        case WriteOutcome.Unknown unknown ->
            new Ending(
                State.UNKNOWN,
                Optional.of(Reason.of("the commit is in doubt: %s", unknown.reason())),
                false);
      };
    } catch (Refusal notSent) {
      transaction.rollBack();
      return new Ending(State.ROLLED_BACK, Optional.of(notSent.reason()), false);
    }
  }

  private static Ending rollBack(QueryTransaction transaction) {
    transaction.rollBack();
    return new Ending(State.ROLLED_BACK, transaction.failure(), transaction.conflicted());
  }

  private void retireLatest() {
    Begun begun = latest;
    if (begun != null) {
      endings.put(begun.id(), rollBack(begun.transaction()));
      latest = null;
    }
  }

  private void reserve(String id) {
    if (endings.size() >= MAX_HANDLES && !endings.containsKey(id)) {
      throw Refusal.precondition(
          "the session has used its %s transactions; run the command again", number(MAX_HANDLES));
    }
    endings.putIfAbsent(id, new Ending(State.NOT_STARTED, Optional.empty(), false));
  }

  private <T> T inTurn(Supplier<T> work) {
    try {
      turn.lockInterruptibly();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw Refusal.unavailable("the call was cancelled while it waited for an earlier one");
    }
    try {
      if (closed) {
        throw Refusal.precondition("the session is closed");
      }
      return work.get();
    } finally {
      turn.unlock();
    }
  }
}
