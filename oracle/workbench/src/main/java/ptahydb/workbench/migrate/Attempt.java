package ptahydb.workbench.migrate;

import java.time.Instant;
import java.util.Optional;
import ptahydb.wire.Execution;
import ptahydb.wire.HistoryRevision;
import ptahydb.wire.HistoryRevision.Direction;
import ptahydb.wire.HistoryRevision.State;
import ptahydb.wire.MigrationUnit;
import ptahydb.workbench.Failure;
import ptahydb.workbench.migrate.MigrationDirectory.Migration;

/** One versioned migration run in one direction, with its revision kept true unit by unit. */
final class Attempt {
  /** Ptah's own words: either host must recognize the mark that the other left. */
  private static final String IN_FLIGHT =
      "statement execution outcome is unknown after process interruption";

  private final History history;
  private final Migration migration;
  private final Direction direction;
  private final Body body;
  private final Instant started = Instant.now();
  private final long startedNanos = System.nanoTime();
  private int applied;

  Attempt(History history, Migration migration, Direction direction, Body body, int applied) {
    this.history = history;
    this.migration = migration;
    this.direction = direction;
    this.body = body;
    this.applied = applied;
  }

  /** The number of units that a run upwards skips after an unfinished one, if that is safe. */
  static int resumePoint(HistoryRevision dirty, Body body) {
    String obstacle = "";
    if (dirty.getDirection() != Direction.UP) {
      obstacle = "its rollback was interrupted";
    } else if (dirty.getError().equals(IN_FLIGHT)) {
      obstacle = "the outcome of unit " + (dirty.getApplied() + 1) + " is unknown";
    } else if (dirty.getApplied() > 0
        && (dirty.getTotal() != body.units().size()
            || !dirty.getChecksum().equals(body.checksumAfter(dirty.getApplied())))) {
      obstacle = "its applied units, or the number of its units, changed";
    }
    if (!obstacle.isEmpty()) {
      throw new Failure(
          "migration %s cannot resume: %s; inspect the database, then use ptah migrations repair",
          dirty.getVersion(), obstacle);
    }
    return (int) dirty.getApplied();
  }

  void run(UnitRunner units) {
    history.update(
        migration.version(),
        revision -> {
          progress(revision, applied).setDescription(migration.description());
          if (direction == Direction.UP) {
            at(revision, started);
          }
        });
    while (applied < body.units().size()) {
      MigrationUnit unit = body.units().get(applied);
      Optional<Execution> unknown;
      try {
        unknown = run(unit, units);
      } catch (Failure failure) {
        failure.cleanUp(() -> recordFailure(unit, failure));
        throw failure;
      }
      if (unknown.isPresent()) {
        throw UnitRunner.failure(unknown.get());
      }
    }
    if (direction == Direction.DOWN) {
      history.delete(migration.version());
    } else {
      history.update(
          migration.version(),
          revision ->
              at(progress(revision, applied), Instant.now())
                  .setState(State.APPLIED)
                  .setChecksum(body.script().checksum()));
    }
  }

  /** Returns an unknown outcome, which must leave the unit marked as in flight. */
  private Optional<Execution> run(MigrationUnit unit, UnitRunner units) {
    int next = applied + 1;
    if (unit.getPlacement() == MigrationUnit.Placement.WITH_CHECKPOINT) {
      units.commit(unit, id -> checkpoint(history.in(id), next), () -> records(next));
      applied = next;
      return Optional.empty();
    }
    history.update(
        migration.version(),
        revision ->
            progress(revision, applied).setError(IN_FLIGHT).setErrorStatement(unit.getSource()));
    Execution result = units.execute(unit, "");
    switch (result.getOutcome()) {
      case UNKNOWN -> {
        return Optional.of(result);
      }
      case APPLIED -> applied = next;
      default -> throw UnitRunner.failure(result);
    }
    checkpoint(history, next);
    return Optional.empty();
  }

  private void checkpoint(History store, int count) {
    store.update(migration.version(), revision -> progress(revision, count));
  }

  private boolean records(int count) {
    HistoryRevision revision = history.read().get(migration.version());
    return revision != null && revision.getApplied() >= count && revision.getError().isEmpty();
  }

  /** The row may know more than this run: a commit whose reply was lost may have landed. */
  private void recordFailure(MigrationUnit unit, Failure failure) {
    history.update(
        migration.version(),
        revision ->
            progress(revision, Math.max(applied, revision.getApplied()))
                .setState(State.FAILED)
                .setError(String.valueOf(failure.getMessage()))
                .setErrorStatement(unit.getSource()));
  }

  private HistoryRevision.Builder progress(HistoryRevision.Builder revision, long count) {
    return revision
        .setState(State.PENDING)
        .setDirection(direction)
        .setApplied(count)
        .setTotal(body.units().size())
        .setChecksum(body.checksumAfter(count))
        .setExecutionNanoseconds(System.nanoTime() - startedNanos)
        .clearError()
        .clearErrorStatement();
  }

  private static HistoryRevision.Builder at(HistoryRevision.Builder revision, Instant time) {
    return revision.setAppliedAtSeconds(time.getEpochSecond()).setAppliedAtNanos(time.getNano());
  }
}
