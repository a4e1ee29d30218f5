package ptahydb.workbench.host;

import com.google.protobuf.ByteString;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ptahydb.wire.CloseRequest;
import ptahydb.wire.DatabaseContext;
import ptahydb.wire.DatabaseContextRequest;
import ptahydb.wire.DescribeExecutionInputsRequest;
import ptahydb.wire.ExecuteRequest;
import ptahydb.wire.Execution;
import ptahydb.wire.ExecutionInput;
import ptahydb.wire.ExecutionInputBinding;
import ptahydb.wire.InspectRequest;
import ptahydb.wire.OpenRequest;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.Schema;
import ptahydb.wire.Session;
import ptahydb.wire.Unit;
import ptahydb.workbench.Failure;

/** An open session of the provider with one database. */
public final class DatabaseSession implements AutoCloseable {

  private static final String INPUTS = "units.sensitive-inputs";

  private final Host host;
  private final Session session;
  private final Map<String, String> environment;
  private final List<String> rotations;

  private DatabaseSession(
      Host host, Session session, Map<String, String> environment, List<String> rotations) {
    this.environment = environment;
    this.rotations = rotations;
    this.host = host;
    this.session = session;
  }

  public static DatabaseSession open(Host host, String address) {
    return open(host, address, false);
  }

  /** {@code trusted}: it is a dev database, and the operator trusts the SQL that runs there. */
  public static DatabaseSession open(Host host, String address, boolean trusted) {
    String engine = host.engine().getId();
    if (host.negotiated("database.context")) {
      // The contract check holds the session to this answer.
      DatabaseContext _ =
          host.call(
              ProviderGrpc.getResolveDatabaseContextMethod(),
              DatabaseContextRequest.newBuilder().setEngine(engine).setAddress(address).build());
    }
    Session session =
        host.call(
            ProviderGrpc.getOpenMethod(),
            OpenRequest.newBuilder()
                .setTrustedSql(trusted)
                .setEngine(engine)
                .setAddress(address)
                .build());
    Admission.requireExactNames(session.getIdentifiers(), session.getDefaultSchema());
    CapabilityVocabulary.check("the session", session.getCapabilitiesMap());
    if (!Set.copyOf(session.getFeaturesList())
        .equals(Set.copyOf(host.engine().getFeaturesList()))) {
      throw Failure.rejected("the engine and the session state different features");
    }
    if (session.getCapabilitiesOrDefault("index_rename", false)
        && !host.negotiated("planning.index-renames")) {
      throw Failure.rejected("a session with index_rename needs planning.index-renames");
    }
    return new DatabaseSession(host, session, System.getenv(), List.of());
  }

  /** The same session, binding its inputs from these variables. */
  public DatabaseSession reading(Map<String, String> variables) {
    return new DatabaseSession(host, session, variables, rotations);
  }

  /** The same session, planning with these --rotate-secret values. */
  public DatabaseSession rotating(List<String> secrets) {
    return new DatabaseSession(host, session, environment, secrets);
  }

  public Host host() {
    return host;
  }

  /** The provider's reply to Open. */
  public Session receipt() {
    return session;
  }

  public String id() {
    return session.getId();
  }

  public Target target() {
    return new Target(
        host,
        session.getIdentifiers(),
        session.getCapabilitiesMap(),
        session.getDatabase(),
        session.hasContext() ? Optional.of(session.getContext()) : Optional.empty(),
        rotations);
  }

  public SessionLock lock(String name, Optional<Duration> timeout) {
    host.require("sessions.locks", "locking the database");
    return SessionLock.acquire(host, session.getId(), name, timeout);
  }

  public Schema inspect(List<String> schemas) {
    return host.call(
        ProviderGrpc.getInspectMethod(),
        InspectRequest.newBuilder().setSessionId(session.getId()).addAllSchemas(schemas).build());
  }

  /** The environment variables that the units read when they run. */
  public List<ExecutionInput> inputsOf(List<Unit> units) {
    if (!host.negotiated(INPUTS)) {
      return List.of();
    }
    return host.call(
            ProviderGrpc.getDescribeExecutionInputsMethod(),
            DescribeExecutionInputsRequest.newBuilder()
                .setEngine(session.getEngine())
                .addAllUnits(units)
                .build())
        .getInputsList();
  }

  /** Sends all the units once, outside any transaction. */
  public void execute(List<Unit> units, List<ExecutionInput> approvedInputs) {
    for (Unit unit : units) {
      if (unit.getNative().hasContext()
          && !unit.getNative().getContext().equals(session.getContext())) {
        throw Failure.rejected("an operation is bound to another database than the session's");
      }
    }
    if (!inputsOf(units).equals(approvedInputs)) {
      throw Failure.rejected("the plan reads other inputs than it did when it was approved");
    }
    Execution result = send(request(units, approvedInputs).build());
    if (result.getOutcome() != Execution.Outcome.APPLIED) {
      throw failure(result, units.size());
    }
  }

  public ExecuteRequest.Builder request(List<Unit> units, List<ExecutionInput> inputs) {
    ExecuteRequest.Builder request =
        ExecuteRequest.newBuilder()
            .setSessionId(session.getId())
            .setRequestId(Host.randomId())
            .setEngine(host.negotiated(INPUTS) ? session.getEngine() : "")
            .addAllUnits(units)
            .addAllExpectedInputs(inputs);
    inputs.forEach(input -> request.addInputBindings(bind(input)));
    return request;
  }

  /** A call that fails says nothing of what was applied, so its outcome is unknown. */
  public Execution send(ExecuteRequest request) {
    try {
      return host.call(ProviderGrpc.getExecuteMethod(), request);
    } catch (Failure e) {
      var unknown = Execution.newBuilder().setOutcome(Execution.Outcome.UNKNOWN);
      unknown.getDiagnosticBuilder().setReason(String.valueOf(e.getMessage()));
      return unknown.build();
    }
  }

  public static Failure failure(Execution result, int units) {
    return new Failure(
        "provider execution: %s (%d of %d units confirmed applied)%s%s",
        result.getOutcome(),
        result.getAppliedCount(),
        units,
        result.getStatementTimedOut() ? " at the statement timeout" : "",
        CallFailures.suffix(result.getDiagnostic()));
  }

  @Override
  public void close() {
    host.call(
        ProviderGrpc.getCloseMethod(),
        CloseRequest.newBuilder().setSessionId(session.getId()).build());
  }

  private ExecutionInputBinding bind(ExecutionInput input) {
    String value = host.passwords().valueOf(input).orElse(environment.get(input.getName()));
    if (value == null) {
      throw new Failure("the plan reads the variable %s, which is not set", input.getName());
    }
    return ExecutionInputBinding.newBuilder()
        .setInput(input)
        .setValue(ByteString.copyFromUtf8(value))
        .build();
  }
}
