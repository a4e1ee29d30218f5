package ptahydb.plugin.rpc;

import static ptahydb.kernel.Reason.name;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.database.execute.BatchResult;
import ptahydb.database.execute.Executor;
import ptahydb.database.execute.Unit;
import ptahydb.database.session.Session;
import ptahydb.database.session.Sessions;
import ptahydb.engine.script.Inputs;
import ptahydb.generated.Feature;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.plugin.wire.Envelopes;
import ptahydb.wire.DescribeExecutionInputsRequest;
import ptahydb.wire.Envelope;
import ptahydb.wire.ExecuteRequest;
import ptahydb.wire.Execution;
import ptahydb.wire.Execution.Outcome;
import ptahydb.wire.ExecutionInput;
import ptahydb.wire.ExecutionInputBinding;
import ptahydb.wire.ExecutionInputs;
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
    routes.add(ProviderGrpc.getDescribeExecutionInputsMethod(), this::describeInputs);
  }

  private ExecutionInputs describeInputs(DescribeExecutionInputsRequest request) {
    Engines.require(request.getEngine());
    negotiated.require(Feature.UNITS_SENSITIVE_INPUTS);
    return ExecutionInputs.newBuilder()
        .setComplete(true)
        .addAllInputs(inputsOf(request.getUnitsList().stream().map(ExecuteRpc::unit).toList()))
        .build();
  }

  private static List<ExecutionInput> inputsOf(List<Unit> units) {
    var input = ExecutionInput.newBuilder().setSource(ExecutionInput.Source.ENVIRONMENT);
    return units.stream()
        .flatMap(unit -> unit.inputs().stream())
        .distinct()
        .sorted()
        .map(name -> input.setName(name).build())
        .toList();
  }

  /** The values of exactly the inputs that the operator approved and the units read. */
  private Inputs bound(ExecuteRequest request, List<Unit> units) {
    List<ExecutionInput> read = inputsOf(units);
    if (!read.isEmpty()) {
      negotiated.require(Feature.UNITS_SENSITIVE_INPUTS);
    }
    Requests.require(
        read.equals(request.getExpectedInputsList()), "the inputs that its units read");
    Map<String, byte[]> values = new HashMap<>();
    Set<ExecutionInput> unbound = new HashSet<>(read);
    for (ExecutionInputBinding binding : request.getInputBindingsList()) {
      Requests.require(unbound.remove(binding.getInput()), "one binding for each approved input");
      values.put(binding.getInput().getName(), binding.getValue().toByteArray());
    }
    return new Inputs(values);
  }

  private Execution execute(ExecuteRequest request) {
    Session session = sessions.get(request.getSessionId());
    long timeout = request.getStatementTimeoutNanoseconds();
    List<Unit> units;
    Inputs inputs;
    try {
      Requests.require(timeout >= 0, "a timeout that is not negative");
      if (timeout > 0) {
        negotiated.require(Feature.UNITS_STATEMENT_TIMEOUT);
      }
      request.getUnitsList().forEach(unit -> requireMadeFor(session, unit.getNative()));
      units = request.getUnitsList().stream().map(ExecuteRpc::unit).toList();
      inputs = bound(request, units);
    } catch (Refusal refusal) {
      return reply(BatchResult.notSent(0, refusal));
    }
    return reply(
        Executor.run(
            session, request.getTransactionId(), units, Duration.ofNanos(timeout), inputs));
  }

  private static Unit unit(ptahydb.wire.Unit unit) {
    if (!unit.hasNative()) {
      Requests.require(!unit.getSql().isBlank(), "a text in each unit");
      return new Unit.Text(unit.getSql());
    }
    return new Unit.Planned(Envelopes.operation(unit.getNative(), Representation.OPERATION));
  }

  private static void requireMadeFor(Session session, Envelope envelope) {
    Stream.of(envelope.getOwner().getDatabase(), envelope.getContext().getDatabase())
        .filter(database -> !database.isEmpty() && !database.equals(session.root()))
        .forEach(database -> {
          throw Refusal.precondition("the plan was made for the database %s", name(database));
        });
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
              .setDiagnosticCode(
                  stop.cause() == BatchResult.Cause.REALM_ESCAPE
                      ? "ydb.realm-escape"
                      : "ydb.precondition-refused");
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
