package ptahydb.database.lock;

import static ptahydb.kernel.Reason.name;

import com.google.errorprone.annotations.CompileTimeConstant;
import io.grpc.Context;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import ptahydb.database.connection.Clock;
import ptahydb.database.lock.NodeSession.Verdict;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

/** An acquired semaphore, trusted only while the server's last confirmation of it is fresh. */
final class Lease {
  /** Half the server's timeout, so the holder gives up well before anyone else can take over. */
  private static final Duration VALIDITY = NodeSession.TIMEOUT.dividedBy(2);

  private static final Duration CHECK_PERIOD = Duration.ofSeconds(1);
  private static final int CHECKS_PER_PING = 2;

  /** When something was asked, by both clocks: either alone can miss a pause. */
  record Moment(long nanos, Instant wall) {
    static Moment now(Clock clock) {
      return new Moment(clock.nanos(), clock.wall());
    }

    boolean isStale(Clock clock) {
      return clock.nanos() - nanos >= VALIDITY.toNanos()
          || !clock.wall().isBefore(wall.plus(VALIDITY));
    }
  }

  private final String name;
  private final LockNode node;
  private final NodeSession session;
  private final Clock clock;
  private final Consumer<Reason> onLoss;

  /** Cancelled when the lease is lost or given up. */
  private final Context.CancellableContext tenure = Context.ROOT.withCancellation();

  private Moment confirmed;
  private @Nullable Reason loss;

  Lease(
      String name,
      LockNode node,
      NodeSession session,
      Clock clock,
      Moment asked,
      Consumer<Reason> onLoss) {
    this.name = name;
    this.node = node;
    this.session = session;
    this.clock = clock;
    this.onLoss = onLoss;
    confirmed = asked;
  }

  void startWatching() {
    session.onEnd(() -> lose("its coordination session ended"));
    Thread watcher = Thread.startVirtualThread(this::watch);
    tenure.addListener(_ -> watcher.interrupt(), Runnable::run);
  }

  Context tenure() {
    return tenure;
  }

  /** Asks the server now. A lease that cannot be confirmed is lost. */
  LockAnswer verify() {
    if (holds() && !confirm().join()) {
      lose("the server did not confirm it");
    }
    return holds() ? new LockAnswer.Held() : ending();
  }

  /** Whether it is still trusted. This notices a stale confirmation before the watcher does. */
  synchronized boolean holds() {
    if (confirmed.isStale(clock)) {
      lose("its last confirmation is too old, as after a pause or a network fault");
    }
    return !tenure.isCancelled();
  }

  /** Gives the lock back. Only the server's word on both steps counts as a release. */
  LockAnswer release() {
    boolean held;
    synchronized (this) {
      held = holds();
      tenure.cancel(null);
    }
    if (!held) {
      // Stopping frees at once whatever the server still keeps for the session.
      var _ = session.stop();
      return ending();
    }
    Verdict released = session.release(name);
    boolean stopped = session.stop();
    if (released == Verdict.NO) {
      return new LockAnswer.Lost(lost("the server no longer held it for this session"));
    }
    return released == Verdict.YES && stopped
        ? new LockAnswer.Released()
        : new LockAnswer.Unknown(
            Reason.of(
                "the server did not confirm the release of lock %s, which ends with its lease",
                name(name)));
  }

  /** An unanswered check here loses nothing by itself: the last confirmation stands until stale. */
  private void watch() {
    CompletableFuture<Boolean> check = CompletableFuture.completedFuture(true);
    for (long tick = 1; ; tick++) {
      try {
        clock.pause(CHECK_PERIOD);
      } catch (InterruptedException _) {
        return;
      }
      if (!holds()) {
        return;
      }
      if (tick % CHECKS_PER_PING == 0) {
        session.ping();
      }
      if (check.isDone()) {
        check = confirm();
      }
    }
  }

  /** Asks both questions at once, on threads that no caller's cancellation reaches. */
  private CompletableFuture<Boolean> confirm() {
    Moment asked = Moment.now(clock);
    var strict = CompletableFuture.supplyAsync(this::nodeIsStrict, this::spawn);
    var owned = CompletableFuture.supplyAsync(this::semaphoreIsOurs, this::spawn);
    return strict.thenCombine(owned, (isStrict, isOwned) -> isStrict && isOwned && renew(asked));
  }

  private void spawn(Runnable question) {
    Thread.startVirtualThread(tenure.wrap(question));
  }

  private boolean nodeIsStrict() {
    try {
      if (node.isStrict()) {
        return true;
      }
      lose("the lock node was removed or is no longer strict");
      return false;
    } catch (Refusal _) {
      return false;
    }
  }

  private boolean semaphoreIsOurs() {
    Verdict owned = session.owns(name);
    if (owned == Verdict.NO) {
      lose("the server no longer holds it for this session");
    }
    return owned == Verdict.YES;
  }

  /** A late answer revives nothing: writes may have run unprotected in the gap. */
  private synchronized boolean renew(Moment asked) {
    if (!holds()) {
      return false;
    }
    if (asked.nanos() - confirmed.nanos() >= 0) {
      confirmed = asked;
    }
    return true;
  }

  private synchronized void lose(@CompileTimeConstant String why) {
    if (!tenure.isCancelled()) {
      loss = lost(why);
      onLoss.accept(loss);
      tenure.cancel(null);
    }
  }

  private Reason lost(@CompileTimeConstant String why) {
    return Reason.of("lock %s was lost: %s", name(name), Reason.term(why));
  }

  private synchronized LockAnswer ending() {
    return new LockAnswer.Lost(loss != null ? loss : lost("it is being released"));
  }
}
