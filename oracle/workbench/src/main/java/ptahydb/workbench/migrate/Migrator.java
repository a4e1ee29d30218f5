package ptahydb.workbench.migrate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ptahydb.wire.HistoryRevision;
import ptahydb.wire.HistoryRevision.Direction;
import ptahydb.wire.MigrationLogRecord;
import ptahydb.wire.MigrationUnit;
import ptahydb.wire.RepeatableClaim;
import ptahydb.wire.RepeatableRow;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.Host;
import ptahydb.workbench.host.SessionLock;
import ptahydb.workbench.migrate.MigrationDirectory.Migration;

/** Takes a database up or down a directory. Whatever it can refuse, it refuses before a write. */
public record Migrator(
    Storage storage, MigrationDirectory directory, RunOptions options, PrintWriter out) {

  private static final String LOCK = "ptah_migrate";

  /** A file that a run has chosen, and how it is run and logged. */
  private record Job(
      String name,
      Body body,
      MigrationLogRecord.Builder entry,
      BiConsumer<UnitRunner, String> work) {}

  public void up(RunOptions.Up up) {
    if (!directory.repeatable().isEmpty()) {
      host().require(Repeatables.FEATURE, "a repeatable migration");
    }
    try (SessionLock lock = lock()) {
      NavigableMap<Long, HistoryRevision> revisions = revisions(up.allowDirty);
      List<Migration> pending = pending(revisions);
      List<Migration> chosen =
          pending.stream().limit(up.limit > 0 ? up.limit : pending.size()).toList();
      SortedMap<String, RepeatableRow> rows = storage.repeatables().read();
      SortedMap<String, Script> repeatables = dueRepeatables(rows, up.allowDirty);
      if (chosen.size() < pending.size() && !repeatables.isEmpty()) {
        throw new Failure(
            "--limit stops below the latest version, which the repeatable migrations %s need",
            repeatables.keySet());
      }
      if (!up.allowDestructive && !(chosen.isEmpty() && repeatables.isEmpty())) {
        SafetyGate.pass(
            host(),
            Stream.concat(chosen.stream().map(Migration::up), repeatables.values().stream())
                .toList());
      }
      List<Job> jobs = new ArrayList<>();
      chosen.forEach(one -> jobs.add(versioned(one, Direction.UP, revisions.get(one.version()))));
      repeatables.forEach((identity, script) ->
          jobs.add(
              repeatable(identity, script, rows.get(identity), jobs.size() - chosen.size() + 1)));
      if (!repeatables.isEmpty() && !options.dryRun) {
        storage.repeatables().prepare();
      }
      run(jobs, "up", lock);
    }
  }

  /** Rolls back every version above the target, newest first. */
  public void down(long target) {
    try (SessionLock lock = lock()) {
      NavigableMap<Long, HistoryRevision> revisions = revisions(false);
      Set<String> recorded = storage.repeatables().read().keySet();
      if (!recorded.isEmpty()) {
        throw new Failure(
            "no rollback runs under the repeatable migrations %s, which have no down file",
            recorded);
      }
      List<Job> jobs = new ArrayList<>();
      for (long version : revisions.tailMap(target, false).descendingKeySet()) {
        Migration migration = directory.versioned().get(version);
        if (migration == null) {
          throw new Failure("migration %d is applied, but the directory lacks it", version);
        }
        jobs.add(versioned(migration, Direction.DOWN, null));
      }
      run(jobs, "down", lock);
    }
  }

  private Host host() {
    return storage.session().host();
  }

  private SessionLock lock() {
    host().require("units.migration-split", "running migrations");
    host().require("sessions.migration-metadata", "running migrations");
    if (!storage.session().target().lacks("transactional_ddl")) {
      throw new Failure("the workbench migrates only engines that state no transactional DDL");
    }
    return storage.session().lock(LOCK, options.lockTimeout);
  }

  private NavigableMap<Long, HistoryRevision> revisions(boolean allowDirty) {
    if (!options.dryRun) {
      storage.history().prepare();
    }
    NavigableMap<Long, HistoryRevision> revisions = storage.history().read();
    revisions.forEach((version, revision) -> {
      Migration migration = directory.versioned().get(version);
      if (!isApplied(revision)) {
        if (!allowDirty || migration == null) {
          throw new Failure(
              "migration %d is dirty, with %d of %d units applied (%s); with its file in place and"
                  + " the cause fixed, run migrations up --allow-dirty",
              version, revision.getApplied(), revision.getTotal(), revision.getError());
        }
      } else if (migration != null && !migration.up().checksum().equals(revision.getChecksum())) {
        throw new Failure(
            "%s changed after it was applied: its checksum differs", migration.up().file());
      }
    });
    return revisions;
  }

  private List<Migration> pending(NavigableMap<Long, HistoryRevision> revisions) {
    List<Migration> pending =
        directory.versioned().values().stream()
            .filter(migration -> !isApplied(revisions.get(migration.version())))
            .toList();
    if (!pending.isEmpty() && revisions.higherKey(pending.getFirst().version()) != null) {
      throw new Failure(
          "migration %d is out of order: the database has migration %d",
          pending.getFirst().version(), revisions.lastKey());
    }
    return pending;
  }

  private SortedMap<String, Script> dueRepeatables(
      Map<String, RepeatableRow> rows, boolean allowDirty) {
    rows.forEach((identity, row) -> {
      if (row.getState() != RepeatableRow.State.APPLIED
          && !(allowDirty && directory.repeatable().containsKey(identity))) {
        throw new Failure(
            "the repeatable migration %s is %s; with its file in place, --allow-dirty runs it again",
            identity, row.getState());
      }
    });
    SortedMap<String, Script> due = new TreeMap<>(directory.repeatable());
    due.entrySet()
        .removeIf(file ->
            Repeatables.stateOf(file.getValue(), rows.get(file.getKey())).equals("applied"));
    return due;
  }

  private Job versioned(Migration migration, Direction direction, @Nullable HistoryRevision dirty) {
    Body body = Body.split(host(), direction == Direction.UP ? migration.up() : migration.down());
    int applied = dirty == null ? 0 : Attempt.resumePoint(dirty, body);
    return new Job(
        "migration " + migration.version() + " (" + migration.description() + ")",
        body,
        MigrationLogRecord.newBuilder()
            .setVersion(migration.version())
            .setChecksum(migration.up().checksum()),
        (units, _) ->
            new Attempt(storage.history(), migration, direction, body, applied).run(units));
  }

  private Job repeatable(String identity, Script script, @Nullable RepeatableRow row, int order) {
    Body body = Body.split(host(), script);
    if (!body.directives().checks().isEmpty()
        || script.text().getBytes(UTF_8).length > Repeatables.MAX_BODY_BYTES) {
      throw new Failure("%s: a repeatable migration has no check and at most 2 MiB", script.file());
    }
    var claim =
        RepeatableClaim.newBuilder()
            .setIdentity(identity)
            .setAttemptOrder(order)
            .setExpectedRunId(row == null ? "" : row.getRunId());
    return new Job(
        "repeatable migration " + identity,
        body,
        MigrationLogRecord.newBuilder()
            .setRepeatable(identity)
            .setChecksum(Script.digest(script.text())),
        (units, runId) -> storage.repeatables().run(claim.setRunId(runId), body, units));
  }

  private void run(List<Job> jobs, String operation, SessionLock lock) {
    if (jobs.isEmpty()) {
      out.println("Nothing to migrate.");
    } else if (options.dryRun) {
      preview(jobs, operation);
    } else {
      var log = new RunLog(storage.log(), operation, options.actor);
      for (Job job : jobs) {
        check(job);
        Optional<Duration> timeout =
            job.body.directives().statementTimeout().or(() -> options.statementTimeout);
        var units = new UnitRunner(storage.session(), lock, timeout);
        try {
          log.attempt(job.entry, () -> job.work.accept(units, log.runId()));
        } catch (Failure e) {
          throw new Failure(e, "%s failed: %s", job.name, String.valueOf(e.getMessage()));
        }
        out.println((operation.equals("up") ? "Applied " : "Rolled back ") + job.name);
      }
    }
  }

  /** Only the first file's checks run: the others' are about a state that a dry run never makes. */
  private void preview(List<Job> jobs, String operation) {
    check(jobs.getFirst());
    for (Job job : jobs) {
      out.println("-- Would run " + job.name + " " + operation);
      for (MigrationUnit unit : job.body.units()) {
        out.printf("-- %s%n%s%n", unit.getPlacement(), unit.getSource());
      }
    }
  }

  private void check(Job job) {
    if (!options.skipChecks) {
      Checks.run(storage.session(), job.body);
    }
  }

  private static boolean isApplied(@Nullable HistoryRevision revision) {
    return revision != null && revision.getState() == HistoryRevision.State.APPLIED;
  }
}
