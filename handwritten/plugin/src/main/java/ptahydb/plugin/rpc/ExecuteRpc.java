package ptahydb.plugin.rpc;

import static ptahydb.kernel.Reason.name;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import ptahydb.database.execute.BatchResult;
import ptahydb.database.execute.Executor;
import ptahydb.database.execute.Unit;
import ptahydb.database.session.Session;
import ptahydb.database.session.Sessions;
import ptahydb.generated.Feature;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.plugin.wire.Envelopes;
import ptahydb.wire.Envelope;
import ptahydb.wire.ExecuteRequest;
import ptahydb.wire.Execution;
import ptahydb.wire.Execution.Outcome;
import ptahydb.wire.ProviderGrpc;

/** Execute. The host takes an error for an unknown outcome, so what is known goes in the reply. */
public final class ExecuteRpc {
  private final Sessions sessions;
  private final Negotiated negotiated;

  public ExecuteRpc(Sessions sessions, Negotiated negotiated) {
    this.sessions = sessions;
    this.negotiated = negotiated;
  }

  public void addTo(Routes routes) {
    routes.add(ProviderGrpc.getExecuteMethod(), this::execute);
  }

  private Execution execute(ExecuteRequest request) {
    Session session = sessions.get(request.getSessionId());
    long timeout = request.getStatementTimeoutNanoseconds();
    List<Unit> units;
    try {
      Requests.require(timeout >= 0, "a timeout that is not negative");
      if (timeout > 0) {
        negotiated.require(Feature.UNITS_STATEMENT_TIMEOUT);
      }
      Requests.require(
          request.getInputBindingsCount() + request.getExpectedInputsCount() == 0,
          "no execution inputs");
      units = request.getUnitsList().stream().map(unit -> unit(unit, session)).toList();
    } catch (Refusal refusal) {
      return reply(BatchResult.notSent(0, refusal));
    }
    return reply(
        Executor.run(session, request.getTransactionId(), units, Duration.ofNanos(timeout)));
  }

  private static Unit unit(ptahydb.wire.Unit unit, Session session) {
    if (!unit.hasNative()) {
      Requests.require(!unit.getSql().isBlank(), "a text in each unit");
      return new Unit.Text(unit.getSql());
    }
    Envelope envelope = unit.getNative();
    Stream.of(envelope.getOwner().getDatabase(), envelope.getContext().getDatabase())
        .filter(database -> !database.isEmpty() && !database.equals(session.root()))
        .forEach(database -> {
          throw Refusal.precondition("the plan was made for the database %s", name(database));
        });
    return new Unit.Planned(Envelopes.operation(envelope, Representation.OPERATION));
  }

  private Execution reply(BatchResult result) {
    var reply = Execution.newBuilder().setAppliedCount(result.applied());
    if (result.stop().isEmpty()) {
      return reply.setOutcome(Outcome.APPLIED).build();
    }
    BatchResult.Stop stop = result.stop().get();
    boolean partial = result.applied() > 0;
    switch (stop.fate()) {
      case NOT_SENT ->
          reply
              .setOutcome(partial ? Outcome.PARTIAL : Outcome.NOT_STARTED)
              .setDiagnosticCode("ydb.precondition-refused");
      case REFUSED ->
          reply
              .setOutcome(partial ? Outcome.PARTIAL : Outcome.NOT_APPLIED)
              .setDiagnosticCode("ydb.statement-refused");
      case UNKNOWN -> reply.setOutcome(Outcome.UNKNOWN).setDiagnosticCode("ydb.outcome-unknown");
    }
    negotiated.diagnostic(stop.reason()).ifPresent(reply::setDiagnostic);
    return reply
        .setMessage(stop.reason().line())
        .setStatementTimedOut(stop.cause() == BatchResult.Cause.STATEMENT_TIMEOUT)
        .setTransactionAborted(
            stop.cause() == BatchResult.Cause.CONFLICT
                && reply.getOutcome() == Outcome.NOT_APPLIED
                && negotiated.has(Feature.UNITS_MIGRATION_SPLIT.key()))
        .build();
  }
}
