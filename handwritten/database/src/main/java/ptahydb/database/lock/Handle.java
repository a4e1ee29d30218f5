package ptahydb.database.lock;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;

import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import ptahydb.database.connection.Clock;
import ptahydb.database.connection.Connection;
import ptahydb.database.lock.NodeSession.Verdict;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

/**
 * One attempt at one lock. It acquires at most once, and repeats its last answer afterwards. Its
 * calls take turns, so a release that overtakes an acquisition waits for it or forbids it.
 */
final class Handle {
  static final int MAX_HELD = 16;

  /**
   * What the handles of a session share.
   *
   * @param slots one permit for each further lock the session may hold
   */
  record Shared(
      Connection connection,
      LockNode node,
      Clock clock,
      Guard guard,
      Semaphore slots,
      BooleanSupplier inTransaction) {}

  private final String name;
  private final Shared shared;
  private @Nullable Lease lease;
  private @Nullable LockAnswer settled;

  Handle(String name, Shared shared) {
    this.name = name;
    this.shared = shared;
  }

  boolean isFor(String lock) {
    return name.equals(lock);
  }

  synchronized LockAnswer acquire() {
    if (lease == null && settled == null) {
      attempt();
    }
    return settled != null ? settled : check();
  }

  synchronized LockAnswer check() {
    return lease != null ? lease.verify() : afterAttempt();
  }

  synchronized LockAnswer release() {
    if (lease != null) {
      settle(lease.release());
      shared.guard().remove(lease);
      shared.slots().release();
      lease = null;
    }
    if (settled == null) {
      settled = unused();
    }
    return afterAttempt();
  }

  /** Only an attempt can find the lock busy; to a later call the handle just holds nothing. */
  private LockAnswer afterAttempt() {
    return settled == null || settled instanceof LockAnswer.Busy ? unused() : settled;
  }

  static LockAnswer unused() {
    return new LockAnswer.NotAcquired(Reason.of("this handle never acquired the lock"));
  }

  private void attempt() {
    if (!shared.slots().tryAcquire()) {
      settle(
          new LockAnswer.NotAcquired(
              Reason.of("the session already holds %s locks", number(MAX_HELD))));
      return;
    }
    try {
      shared.guard().refuseIfFenced();
      // What the transaction has done so far, the lock did not protect.
      if (shared.inTransaction().getAsBoolean()) {
        throw Refusal.precondition("the session has an open transaction; take the lock before it");
      }
      shared.node().prepare();
      acquireOn(startSession());
    } catch (Refusal refusal) {
      settle(new LockAnswer.NotAcquired(refusal.reason()));
    } finally {
      if (lease == null) {
        shared.slots().release();
      }
    }
  }

  private NodeSession startSession() {
    var session = new NodeSession(shared.connection());
    Verdict started = session.start(shared.node().path());
    if (started == Verdict.YES) {
      return session;
    }
    session.abandon();
    throw started == Verdict.UNAUTHORIZED
        ? shared.node().useRefused()
        : Refusal.unavailable(
            "the server opened no session on the lock node %s", name(shared.node().path()));
  }

  private void acquireOn(NodeSession session) {
    var asked = Lease.Moment.now(shared.clock());
    Verdict acquired = session.acquire(name);
    if (acquired == Verdict.YES) {
      lease = new Lease(name, shared.node(), session, shared.clock(), asked, shared.guard()::fence);
      shared.guard().add(lease);
      lease.startWatching();
      return;
    }
    boolean stopped = session.stop();
    Reason unclear = Reason.of("the server did not say whether lock %s was acquired", name(name));
    settle(
        switch (acquired) {
          case NO -> new LockAnswer.Busy();
          case UNAUTHORIZED -> new LockAnswer.NotAcquired(shared.node().useRefused().reason());
          // A stopped session holds nothing, whatever became of the request.
          case YES, UNCLEAR ->
              stopped ? new LockAnswer.NotAcquired(unclear) : new LockAnswer.Unknown(unclear);
        });
  }

  private void settle(LockAnswer answer) {
    settled = answer;
    switch (answer) {
      case LockAnswer.Lost(var reason) -> shared.guard().fence(reason);
      case LockAnswer.Unknown(var reason) -> shared.guard().fence(reason);
      case LockAnswer.Held _,
          LockAnswer.Released _,
          LockAnswer.Busy _,
          LockAnswer.NotAcquired _ -> {}
    }
  }
}
