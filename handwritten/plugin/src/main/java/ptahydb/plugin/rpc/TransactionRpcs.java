package ptahydb.plugin.rpc;

import ptahydb.database.session.Sessions;
import ptahydb.database.session.Transactions.Ending;
import ptahydb.generated.Feature;
import ptahydb.wire.BeginTransactionRequest;
import ptahydb.wire.FinishTransactionRequest;
import ptahydb.wire.FinishTransactionRequest.Action;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.Transaction;
import ptahydb.wire.TransactionIsolation;
import ptahydb.wire.TransactionResult;
import ptahydb.wire.TransactionResult.Outcome;

/** BeginTransaction and FinishTransaction. Both isolation levels are YDB's serializable one. */
public record TransactionRpcs(Sessions sessions, Negotiated negotiated) {
  public void addTo(Routes routes) {
    routes.add(ProviderGrpc.getBeginTransactionMethod(), this::begin);
    routes.add(ProviderGrpc.getFinishTransactionMethod(), this::finish);
  }

  private Transaction begin(BeginTransactionRequest request) {
    TransactionIsolation isolation = request.getIsolation();
    Requests.require(!request.getTransactionId().isEmpty(), "a transaction id");
    Requests.require(
        isolation == TransactionIsolation.DEFAULT || isolation == TransactionIsolation.SERIALIZABLE,
        "an isolation level");
    sessions.get(request.getSessionId()).transactions().begin(request.getTransactionId());
    return Transaction.newBuilder()
        .setSessionId(request.getSessionId())
        .setId(request.getTransactionId())
        .setIsolation(isolation)
        .build();
  }

  private TransactionResult finish(FinishTransactionRequest request) {
    boolean commit = request.getAction() == Action.COMMIT;
    Requests.require(!request.getTransactionId().isEmpty(), "a transaction id");
    Requests.require(commit || request.getAction() == Action.ROLLBACK, "an action");
    Ending ending =
        sessions
            .get(request.getSessionId())
            .transactions()
            .finish(request.getTransactionId(), commit);
    Outcome outcome = Outcome.valueOf(ending.state().name());
    var reply =
        TransactionResult.newBuilder()
            .setOutcome(outcome)
            .setAborted(
                commit
                    && ending.conflicted()
                    && negotiated.has(Feature.UNITS_MIGRATION_SPLIT.key()));
    if (commit || outcome == Outcome.UNKNOWN) {
      ending
          .reason()
          .ifPresent(reason -> {
            reply.setDiagnosticCode("ydb.commit-not-confirmed").setMessage(reason.line());
            negotiated.diagnostic(reason).ifPresent(reply::setDiagnostic);
          });
    }
    return reply.build();
  }
}
