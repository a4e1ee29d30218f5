package ptahydb.workbench.migrate;

import static ptahydb.wire.FinishTransactionRequest.Action.COMMIT;
import static ptahydb.wire.FinishTransactionRequest.Action.ROLLBACK;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import ptahydb.wire.BeginTransactionRequest;
import ptahydb.wire.ExecuteRequest;
import ptahydb.wire.Execution;
import ptahydb.wire.FinishTransactionRequest;
import ptahydb.wire.MigrationUnit;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.TransactionIsolation;
import ptahydb.wire.TransactionResult;
import ptahydb.wire.Unit;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.CallFailures;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.Host;
import ptahydb.workbench.host.SessionLock;

/** Sends the units of a migration file, one to a call. */
record UnitRunner(DatabaseSession session, SessionLock lock, Optional<Duration> timeout) {
  private static final int ATTEMPTS = 5;
  private static final Duration PAUSE = Duration.ofMillis(50);

  /** Runs a unit in a transaction, or in none if its id is empty. */
  Execution execute(MigrationUnit unit, String transaction) {
    List<Unit> units = List.of(Unit.newBuilder().setChangeId("0").setSql(unit.getSql()).build());
    ExecuteRequest.Builder request =
        session.request(units, session.inputsOf(units)).setTransactionId(transaction);
    timeout.ifPresent(limit -> request.setStatementTimeoutNanoseconds(limit.toNanos()));
    return session.send(request.build());
  }

  /**
   * Commits a unit together with its checkpoint, again while the engine aborts it for a conflict.
   *
   * @param checkpoint writes the checkpoint in the transaction of the given id
   * @param recorded reads whether the checkpoint is there, which settles a lost commit reply
   */
  void commit(MigrationUnit unit, Consumer<String> checkpoint, BooleanSupplier recorded) {
    for (int attempt = 1; ; attempt++) {
      Optional<Failure> abort = attempt(unit, checkpoint, recorded);
      if (abort.isEmpty()) {
        return;
      }
      if (attempt == ATTEMPTS) {
        throw abort.get();
      }
      Uninterruptibles.sleepUninterruptibly(PAUSE.multipliedBy(attempt));
    }
  }

  static Failure failure(Execution result) {
    return DatabaseSession.failure(result, 1);
  }

  /** Returns an abort, and throws any other failure. */
  private Optional<Failure> attempt(
      MigrationUnit unit, Consumer<String> checkpoint, BooleanSupplier recorded) {
    String id = Host.randomId();
    boolean aborted = false;
    try {
      begin(id);
      Execution result = execute(unit, id);
      if (result.getOutcome() != Execution.Outcome.APPLIED) {
        aborted = result.getTransactionAborted();
        throw failure(result);
      }
      checkpoint.accept(id);
      lock.check();
    } catch (Failure failure) {
      failure.cleanUp(() -> finish(id, ROLLBACK));
      if (aborted) {
        return Optional.of(failure);
      }
      throw failure;
    }
    TransactionResult commit = finish(id, COMMIT);
    if (commit.getOutcome() == TransactionResult.Outcome.COMMITTED
        || (!commit.getAborted() && recorded.getAsBoolean())) {
      return Optional.empty();
    }
    var failure =
        new Failure(
            "the outcome of the commit is %s%s",
            commit.getOutcome(), CallFailures.suffix(commit.getDiagnostic()));
    if (commit.getAborted()) {
      return Optional.of(failure);
    }
    throw failure;
  }

  private void begin(String id) {
    session
        .host()
        .call(
            ProviderGrpc.getBeginTransactionMethod(),
            BeginTransactionRequest.newBuilder()
                .setSessionId(session.id())
                .setTransactionId(id)
                .setIsolation(TransactionIsolation.SERIALIZABLE)
                .build());
  }

  private TransactionResult finish(String id, FinishTransactionRequest.Action action) {
    return session
        .host()
        .call(
            ProviderGrpc.getFinishTransactionMethod(),
            FinishTransactionRequest.newBuilder()
                .setSessionId(session.id())
                .setTransactionId(id)
                .setAction(action)
                .build());
  }
}
