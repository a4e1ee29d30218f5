package ptahydb.workbench.migrate;

import java.time.Instant;
import java.util.Optional;
import ptahydb.wire.MigrationLogRecord;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.Host;

/** Writes one entry when an attempt starts and one when it ends. No failure here stops a run. */
final class RunLog {
  private final Metadata store;
  private final MigrationLogRecord run;
  private long sequence;

  RunLog(Metadata store, String operation, Optional<String> actor) {
    this.store = store;
    this.run =
        MigrationLogRecord.newBuilder()
            .setRunId(Host.randomId())
            .setOperation(operation)
            .setActor(actor.orElse(System.getProperty("user.name")))
            .setActorSource(actor.isPresent() ? "provided" : "process-user")
            .build();
    atBestEffort(store::prepare);
  }

  String runId() {
    return run.getRunId();
  }

  /** Runs an attempt on the migration that {@code subject} names. */
  void attempt(MigrationLogRecord.Builder subject, Runnable work) {
    append(subject.setState("started"));
    try {
      work.run();
    } catch (Failure failure) {
      append(subject.setState("failed").setError(String.valueOf(failure.getMessage())));
      throw failure;
    }
    append(subject.setState(run.getOperation().equals("up") ? "applied" : "rolled_back"));
  }

  private void append(MigrationLogRecord.Builder entry) {
    Instant now = Instant.now();
    entry.mergeFrom(run).setSequence(++sequence);
    entry.setAtSeconds(now.getEpochSecond()).setAtNanos(now.getNano());
    atBestEffort(() -> store.write(request -> request.setAppendLog(entry)));
  }

  private void atBestEffort(Runnable write) {
    try {
      write.run();
    } catch (Failure failure) {
      store.storage().session().host().progress().note("note: " + failure.getMessage());
    }
  }
}
