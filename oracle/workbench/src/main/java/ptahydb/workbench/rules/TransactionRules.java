package ptahydb.workbench.rules;

import static ptahydb.wire.TransactionResult.Outcome.COMMITTED;
import static ptahydb.wire.TransactionResult.Outcome.NOT_STARTED;
import static ptahydb.wire.TransactionResult.Outcome.ROLLED_BACK;

import ptahydb.wire.FinishTransactionRequest;

/** BeginTransaction and FinishTransaction. */
final class TransactionRules {
  private TransactionRules() {}

  static void beginRequest(Field request) {
    request.present("transaction_id").specified("isolation");
  }

  static void beginReply(Target target, Field reply) {
    Field request = target.message();
    reply.keeps(request, "session_id", "isolation").at("id").echoes(request.at("transaction_id"));
  }

  static void finishRequest(Field request) {
    request.present("transaction_id").specified("action");
  }

  static void finishReply(Target target, Field reply) {
    Field outcome = reply.specified("outcome").at("outcome");
    boolean commit = target.message().at("action").holds(FinishTransactionRequest.Action.COMMIT);
    ReasonRules.inResult(
        target, reply, commit ? outcome.holds(COMMITTED) : outcome.holds(ROLLED_BACK, NOT_STARTED));
    target.needsOffer("units.migration-split", reply, "aborted");
    if (!commit || !outcome.holds(ROLLED_BACK)) {
      reply.absent("unless a commit rolled back", "aborted");
    }
  }
}
