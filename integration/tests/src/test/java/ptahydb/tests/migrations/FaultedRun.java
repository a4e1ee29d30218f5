package ptahydb.tests.migrations;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.wire.HistoryRevision;
import ptahydb.workbench.Failure;
import ptahydb.workbench.migrate.History;
import ptahydb.workbench.migrate.MigrationDirectory;
import ptahydb.workbench.migrate.Script;
import ptahydb.workbench.migrate.Storage;

/** One run of a directory that meets one fault, and the recovery that an operator would make. */
final class FaultedRun {
  /** The units of each file. Applying one of the data units twice would change the result. */
  private static final List<List<String>> FILES =
      List.of(
          List.of(Bench.table("t"), "INSERT INTO t (id, n) VALUES (1, 0)"),
          List.of("UPDATE t SET n = n + 10", "ALTER TABLE t ADD INDEX by_n GLOBAL ON (n)"));

  private static final String CHECK = "-- +ptah check assert=\"SELECT COUNT(*) = 1 FROM t\"\n";
  private static final String REPEATABLE = "UPSERT INTO t (id, n) VALUES (2, 2)";

  private final Bench bench;
  private final MigrationDirectory directory =
      Bench.directory(text(FILES.get(0)), CHECK + text(FILES.get(1)));

  FaultedRun(Bench bench) {
    this.bench = bench;
    directory.repeatable().put("r", new Script(Path.of("R__r.sql"), REPEATABLE + ";"));
  }

  /** Runs under the bench's faults, checks what is left, and says how the run ended. */
  String runAndRecover() {
    RunningProvider provider = RunningProvider.shared();
    provider.forget();
    Optional<Failure> failure = attempt(provider);
    bench.heal();
    bench.controls.elapse(Bench.LEASE);

    assertThat(provider.notes() + failure.map(Throwables::getStackTraceAsString).orElse(""))
        .doesNotContain("contract violation", "Ptah would reject", "(INTERNAL)");
    new Claims(provider.exchanges()).holdAgainst(bench.controls.applied());
    if (failure.isEmpty()) {
      assertEachUnitAppliedOnce();
    }
    bench.up.allowDirty = true;
    bench.options.lockTimeout = Optional.of(Bench.LEASE);
    boolean repaired = bench.withStorage(this::recover);
    assertEachUnitAppliedOnce();
    return failure.isEmpty() ? "finished" : repaired ? "repaired" : "resumed";
  }

  private Optional<Failure> attempt(RunningProvider provider) {
    try {
      bench.up(provider, directory);
      return Optional.empty();
    } catch (Failure failure) {
      return Optional.of(failure);
    }
  }

  private boolean recover(Storage storage) {
    boolean repaired = checkAndRepair(storage.history());
    bench.up(storage, directory);
    return repaired;
  }

  /**
   * The history must count exactly the units that the sandbox applied. Only a unit marked as in
   * flight may go either way, and then it is settled as ptah migrations repair would settle it.
   */
  private boolean checkAndRepair(History history) {
    Map<Long, HistoryRevision> revisions = history.read();
    boolean repaired = false;
    for (int file = 0; file < FILES.size(); file++) {
      List<String> units = FILES.get(file);
      long applied = units.stream().mapToLong(bench::applied).sum();
      var revision = revisions.getOrDefault(file + 1L, HistoryRevision.getDefaultInstance());
      boolean inFlight = revision.getError().startsWith("statement execution outcome is unknown");
      assertThat(applied)
          .as("units applied of migration %d, whose revision is %s", file + 1, revision)
          .isBetween(revision.getApplied(), revision.getApplied() + (inFlight ? 1 : 0));
      if (inFlight) {
        String prefix = units.stream().limit(applied).map(unit -> unit + ";").collect(joining());
        history.update(
            file + 1L,
            row ->
                row.setApplied(applied)
                    .setChecksum("partial:" + Script.digest(prefix))
                    .clearError());
        repaired = true;
      }
    }
    return repaired;
  }

  private void assertEachUnitAppliedOnce() {
    FILES.stream()
        .flatMap(List::stream)
        .forEach(unit -> assertThat(bench.applied(unit)).as("times applied: %s", unit).isOne());
    assertThat(bench.applied(REPEATABLE)).as("times applied: %s", REPEATABLE).isPositive();
  }

  private static String text(List<String> units) {
    return String.join(";\n", units) + ";\n";
  }
}
