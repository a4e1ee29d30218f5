package ptahydb.workbench.migrate;

import com.google.protobuf.ByteString;
import java.time.Instant;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import ptahydb.wire.Execution;
import ptahydb.wire.MigrationUnit;
import ptahydb.wire.MutateRepeatableRequest;
import ptahydb.wire.PrepareRepeatablesRequest;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReadRepeatablesRequest;
import ptahydb.wire.RepeatableClaim;
import ptahydb.wire.RepeatableCompletion;
import ptahydb.wire.RepeatableFailure;
import ptahydb.wire.RepeatableResult;
import ptahydb.wire.RepeatableRow;
import ptahydb.wire.RepeatableScope;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.Host;

/** The record of repeatable migrations, and running one under it. */
public record Repeatables(Storage storage) {
  static final String FEATURE = "sessions.repeatable-record";
  static final int MAX_BODY_BYTES = 2 << 20;

  /** The rows by identity. */
  public SortedMap<String, RepeatableRow> read() {
    SortedMap<String, RepeatableRow> rows = new TreeMap<>();
    if (storage.session().host().negotiated(FEATURE)) {
      var request =
          ReadRepeatablesRequest.newBuilder().setScope(scope()).setMaxRows(Storage.MAX_ROWS);
      storage
          .call(ProviderGrpc.getReadRepeatablesMethod(), request.build())
          .getRowsList()
          .forEach(row -> rows.put(row.getIdentity(), row));
    }
    return rows;
  }

  /** One of pending, changed, applied, running and failed. */
  public static String stateOf(Script script, @Nullable RepeatableRow row) {
    if (row == null) {
      return "pending";
    }
    boolean changed =
        row.getState() == RepeatableRow.State.APPLIED
            && !row.getChecksum().equals(Script.digest(script.text()));
    return changed ? "changed" : row.getState().name().toLowerCase(Locale.ROOT);
  }

  void prepare() {
    var request =
        PrepareRepeatablesRequest.newBuilder().setScope(scope()).setRequestId(Host.randomId());
    Storage.expectApplied(
        "preparing the record of repeatable migrations",
        storage.call(ProviderGrpc.getPrepareRepeatablesMethod(), request.build()).getOutcome());
  }

  /** Runs a file from its first unit, with no transaction. An unknown outcome leaves it RUNNING. */
  void run(RepeatableClaim.Builder claim, Body body, UnitRunner units) {
    String identity = claim.getIdentity();
    String runId = claim.getRunId();
    Instant started = Instant.now();
    claim
        .setInsert(claim.getExpectedRunId().isEmpty())
        .setAttemptChecksum(Script.digest(body.script().text()))
        .setAttemptedAtSeconds(started.getEpochSecond())
        .setAttemptedAtNanos(started.getNano());
    write(claim, RepeatableRow.State.RUNNING, request -> request.setClaim(claim));
    for (MigrationUnit unit : body.units()) {
      Execution result = units.execute(unit, "");
      if (result.getOutcome() != Execution.Outcome.APPLIED) {
        Failure failure = UnitRunner.failure(result);
        if (result.getOutcome() != Execution.Outcome.UNKNOWN) {
          var fail = RepeatableFailure.newBuilder().setIdentity(identity).setRunId(runId);
          fail.setError(String.valueOf(failure.getMessage()));
          failure.cleanUp(
              () -> write(claim, RepeatableRow.State.FAILED, request -> request.setFail(fail)));
        }
        throw failure;
      }
    }
    Instant ended = Instant.now();
    var completion =
        RepeatableCompletion.newBuilder()
            .setIdentity(identity)
            .setRunId(runId)
            .setChecksum(claim.getAttemptChecksum())
            .setBody(ByteString.copyFromUtf8(body.script().text()))
            .setAppliedAtSeconds(ended.getEpochSecond())
            .setAppliedAtNanos(ended.getNano());
    write(claim, RepeatableRow.State.APPLIED, request -> request.setComplete(completion));
  }

  /**
   * A write with no known outcome is settled by reading the row back, never by sending it again.
   */
  private void write(
      RepeatableClaim.Builder claim,
      RepeatableRow.State wanted,
      Consumer<MutateRepeatableRequest.Builder> mutation) {
    var request =
        MutateRepeatableRequest.newBuilder().setScope(scope()).setRequestId(Host.randomId());
    mutation.accept(request);
    RepeatableResult.Outcome outcome =
        storage.call(ProviderGrpc.getMutateRepeatableMethod(), request.build()).getOutcome();
    if (outcome == RepeatableResult.Outcome.UNKNOWN) {
      RepeatableRow row = read().get(claim.getIdentity());
      if (row != null && row.getRunId().equals(claim.getRunId()) && row.getState() == wanted) {
        return;
      }
    }
    Storage.expectApplied("recording " + claim.getIdentity() + " as " + wanted, outcome);
  }

  private RepeatableScope scope() {
    return RepeatableScope.newBuilder()
        .setSessionId(storage.session().id())
        .setSchema(storage.schema())
        .setTable(storage.table() + "_repeatable")
        .build();
  }
}
