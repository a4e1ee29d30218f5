package ptahydb.workbench.host;

import io.grpc.MethodDescriptor;
import java.time.Duration;
import java.util.Optional;
import ptahydb.wire.LockRequest;
import ptahydb.wire.LockResult;
import ptahydb.wire.LockResult.Outcome;
import ptahydb.wire.LockScope;
import ptahydb.wire.ProviderGrpc;
import ptahydb.workbench.Failure;

/** A named lock that a session holds. */
public final class SessionLock implements AutoCloseable {

  private static final Duration RETRY_PAUSE = Duration.ofMillis(50);

  private final Host host;
  private final LockScope scope;

  private SessionLock(Host host, LockScope scope) {
    this.host = host;
    this.scope = scope;
  }

  /** Only BUSY is tried again, each time under a new lock id. */
  static SessionLock acquire(Host host, String sessionId, String name, Optional<Duration> timeout) {
    LockScope.Builder scope = LockScope.newBuilder().setSessionId(sessionId).setName(name);
    long started = System.nanoTime();
    return host.progress()
        .awaiting(
            "the lock " + name,
            () -> {
              while (true) {
                SessionLock lock = new SessionLock(host, scope.setLockId(Host.randomId()).build());
                LockResult result = lock.ask(ProviderGrpc.getTryLockMethod());
                Duration waited = Duration.ofNanos(System.nanoTime() - started);
                if (result.getOutcome() != Outcome.BUSY
                    || timeout.filter(limit -> waited.compareTo(limit) >= 0).isPresent()) {
                  lock.expect(Outcome.ACQUIRED, result);
                  return lock;
                }
                pause();
              }
            });
  }

  public void check() {
    expect(Outcome.ACQUIRED, ask(ProviderGrpc.getCheckLockMethod()));
  }

  /** Checks first, so that a run whose lock was lost on the way does not count as a success. */
  @Override
  public void close() {
    LockResult released;
    try {
      check();
    } finally {
      released = ask(ProviderGrpc.getReleaseLockMethod());
    }
    expect(Outcome.RELEASED, released);
  }

  private LockResult ask(MethodDescriptor<LockRequest, LockResult> method) {
    return host.call(
        method, LockRequest.newBuilder().setScope(scope).setRequestId(Host.randomId()).build());
  }

  private void expect(Outcome wanted, LockResult result) {
    if (result.getOutcome() != wanted) {
      throw new Failure(
          "the outcome of the lock %s is %s%s",
          scope.getName(), result.getOutcome(), CallFailures.suffix(result.getDiagnostic()));
    }
  }

  private static void pause() {
    try {
      Thread.sleep(RETRY_PAUSE);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Failure(e, "interrupted while waiting for the lock");
    }
  }
}
