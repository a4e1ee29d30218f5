package ptahydb.plugin.rpc;

import java.util.Optional;
import java.util.regex.Pattern;
import ptahydb.database.lock.LockAnswer;
import ptahydb.database.lock.Locks;
import ptahydb.database.session.Sessions;
import ptahydb.generated.Feature;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.wire.LockRequest;
import ptahydb.wire.LockResult;
import ptahydb.wire.LockResult.Outcome;
import ptahydb.wire.LockScope;
import ptahydb.wire.ProviderDiagnostic;
import ptahydb.wire.ProviderGrpc;

/** TryLock, CheckLock and ReleaseLock. */
public final class LockRpcs {
  private static final Pattern INEXACT_NAME =
      Pattern.compile("\\A\\z|\\A\\p{IsWhite_Space}|\\p{IsWhite_Space}\\z|\\x00");

  private final Sessions sessions;
  private final Negotiated negotiated;

  private record Receipt(Outcome outcome, Optional<Reason> reason) {
    Receipt(Outcome outcome) {
      this(outcome, Optional.empty());
    }

    Receipt(Outcome outcome, Reason reason) {
      this(outcome, Optional.of(reason));
    }
  }

  public LockRpcs(Sessions sessions, Negotiated negotiated) {
    this.sessions = sessions;
    this.negotiated = negotiated;
  }

  public void addTo(Routes routes) {
    routes.add(ProviderGrpc.getTryLockMethod(), this::tryLock);
    routes.add(ProviderGrpc.getCheckLockMethod(), this::checkLock);
    routes.add(ProviderGrpc.getReleaseLockMethod(), this::releaseLock);
  }

  LockResult tryLock(LockRequest request) {
    LockScope scope = request.getScope();
    return reply(request, receipt(locks(request).acquire(scope.getLockId(), scope.getName())));
  }

  LockResult checkLock(LockRequest request) {
    LockScope scope = request.getScope();
    return reply(request, receipt(locks(request).check(scope.getLockId(), scope.getName())));
  }

  LockResult releaseLock(LockRequest request) {
    LockScope scope = request.getScope();
    LockAnswer answer = locks(request).release(scope.getLockId(), scope.getName());
    // A release that had nothing to release succeeded, and a success carries no reason.
    return reply(
        request,
        answer instanceof LockAnswer.NotAcquired
            ? new Receipt(Outcome.NOT_ACQUIRED)
            : receipt(answer));
  }

  /** A closed session still answers for its handles, and acquires nothing. */
  private Locks locks(LockRequest request) {
    LockScope scope = request.getScope();
    if (scope.getLockId().isEmpty() || request.getRequestId().isEmpty()) {
      throw Refusal.invalid("a lock request needs a lock id and a request id");
    }
    if (INEXACT_NAME.matcher(scope.getName()).find()) {
      throw Refusal.invalid("a lock needs a name, with no NUL in it and no space around it");
    }
    return sessions.getEvenIfClosed(scope.getSessionId()).locks();
  }

  private static Receipt receipt(LockAnswer answer) {
    return switch (answer) {
      case LockAnswer.Held() -> new Receipt(Outcome.ACQUIRED);
      case LockAnswer.Released() -> new Receipt(Outcome.RELEASED);
      case LockAnswer.Busy() ->
          new Receipt(Outcome.BUSY, Reason.of("another session holds the lock"));
      case LockAnswer.NotAcquired(var reason) -> new Receipt(Outcome.NOT_ACQUIRED, reason);
      case LockAnswer.Lost(var reason) -> new Receipt(Outcome.LOST, reason);
      case LockAnswer.Unknown(var reason) -> new Receipt(Outcome.UNKNOWN, reason);
    };
  }

  private LockResult reply(LockRequest request, Receipt receipt) {
    var reply =
        LockResult.newBuilder()
            .setScope(request.getScope())
            .setRequestId(request.getRequestId())
            .setOutcome(receipt.outcome());
    receipt
        .reason()
        .filter(_ -> negotiated.has(Feature.ERRORS_REASONS.key()))
        .map(reason -> ProviderDiagnostic.newBuilder().setReason(reason.line()))
        .ifPresent(reply::setDiagnostic);
    return reply.build();
  }
}
