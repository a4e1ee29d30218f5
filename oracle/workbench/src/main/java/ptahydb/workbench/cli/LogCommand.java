package ptahydb.workbench.cli;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import ptahydb.wire.MigrationLogRecord;

@Command(name = "log", description = "List the recorded attempts, newest first.")
final class LogCommand extends MigrationCommand {

  /** The entries of one attempt have these in common. */
  private record Attempt(String run, long version, String repeatable) {}

  @Override
  public void run() {
    withStorage(storage -> {
      Map<Attempt, MigrationLogRecord> attempts = new LinkedHashMap<>();
      for (MigrationLogRecord entry : storage.log().read().getLogsList()) {
        attempts.merge(
            new Attempt(entry.getRunId(), entry.getVersion(), entry.getRepeatable()),
            entry,
            (one, other) ->
                one.getSequence() < other.getSequence() ? end(one, other) : end(other, one));
      }
      attempts.values().stream()
          .sorted(Comparator.comparing(LogCommand::time).reversed())
          .forEach(this::print);
    });
  }

  private static MigrationLogRecord end(MigrationLogRecord start, MigrationLogRecord end) {
    return start.toBuilder().setState(end.getState()).build();
  }

  private void print(MigrationLogRecord attempt) {
    out()
        .printf(
            "%s %s %s %s %s (%s)%n",
            time(attempt).truncatedTo(ChronoUnit.SECONDS),
            attempt.getRepeatable().isEmpty()
                ? Long.toString(attempt.getVersion())
                : "R__" + attempt.getRepeatable(),
            attempt.getOperation(),
            attempt.getState().equals("started") ? "undetermined" : attempt.getState(),
            attempt.getActor(),
            attempt.getActorSource());
  }

  private static Instant time(MigrationLogRecord entry) {
    return Instant.ofEpochSecond(entry.getAtSeconds(), entry.getAtNanos());
  }
}
