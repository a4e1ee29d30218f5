package ptahydb.workbench.rules;

import static ptahydb.wire.LockResult.Outcome.ACQUIRED;
import static ptahydb.wire.LockResult.Outcome.LOST;
import static ptahydb.wire.LockResult.Outcome.NOT_ACQUIRED;
import static ptahydb.wire.LockResult.Outcome.RELEASED;
import static ptahydb.wire.LockResult.Outcome.UNKNOWN;

/** TryLock, CheckLock and ReleaseLock. */
final class LockRules {
  private LockRules() {}

  static void request(Field request) {
    request.present("request_id", "scope.lock_id").all(Syntax.TRIMMED, "scope.name");
  }

  static void tryReply(Target target, Field reply) {
    receipt(target, reply, reply.specified("outcome").at("outcome").holds(ACQUIRED));
  }

  static void checkReply(Target target, Field reply) {
    Field outcome = reply.at("outcome").is(ACQUIRED, RELEASED, NOT_ACQUIRED, LOST, UNKNOWN);
    receipt(target, reply, outcome.holds(ACQUIRED));
  }

  static void releaseReply(Target target, Field reply) {
    Field outcome = reply.at("outcome").is(RELEASED, NOT_ACQUIRED, LOST, UNKNOWN);
    receipt(target, reply, outcome.holds(RELEASED, NOT_ACQUIRED));
  }

  private static void receipt(Target target, Field reply, boolean succeeded) {
    ReasonRules.inResult(target, reply.keeps(target.message(), "scope", "request_id"), succeeded);
  }
}
