package ptahydb.tests.migrations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.sandbox.fault.Fault;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.tests.live.LockNodeAdmin;
import ptahydb.wire.HistoryRevision;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.migrate.MigrationDirectory;
import ptahydb.workbench.migrate.Script;

/** Several runners on one database, and what one that failed leaves to the next. */
class RunnersTest {
  private static final String A = Bench.table("a");
  private static final String B = Bench.table("b");

  @AutoClose private final Bench bench = new Bench();

  @Test
  void eightProcessesApplyEachMigrationOnce() throws InterruptedException, ExecutionException {
    List<String> units =
        List.of(A, "INSERT INTO a (id, n) VALUES (1, 0)", "UPDATE a SET n = n + 1", B);
    MigrationDirectory directory = Bench.directory(units.toArray(String[]::new));
    directory.repeatable().put("r", new Script(Path.of("R__r.sql"), "UPDATE a SET n = n * 2"));
    // No runner gets the lock before all have asked for it, so they surely meet.
    var asking = new CountDownLatch(8);
    bench.interfere(request -> {
      if (request.name().equals("ACQUIRE_SEMAPHORE")) {
        asking.countDown();
        Uninterruptibles.awaitUninterruptibly(asking);
      }
      return Fault.NONE;
    });
    bench.options.lockTimeout = Optional.empty();
    List<RunningProvider> providers = new ArrayList<>(List.of(RunningProvider.shared()));
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      while (providers.size() < 8) {
        providers.add(new RunningProvider());
      }
      for (Future<Object> runner :
          threads.invokeAll(
              providers.stream()
                  .map(provider -> Executors.callable(() -> bench.up(provider, directory)))
                  .toList())) {
        runner.get();
      }
    } finally {
      providers.stream().skip(1).forEach(RunningProvider::close);
    }

    assertThat(units).allSatisfy(unit -> assertThat(bench.sent(unit)).isOne());
    assertThat(units).allSatisfy(unit -> assertThat(bench.applied(unit)).isOne());
    assertThat(bench.applied("n * 2")).isOne();
    assertThat(bench.withStorage(storage -> storage.log().read()).getLogsList()).hasSize(10);
  }

  @Test
  void aSecondRunnerIsToldThatTheLockIsBusy() {
    bench.options.lockTimeout = Optional.of(Duration.ofMillis(1));
    try (var first = DatabaseSession.open(RunningProvider.shared().host(), bench.sandbox.url());
        var _ = first.lock("ptah_migrate", Optional.empty())) {
      assertThatThrownBy(() -> bench.up(A)).hasMessageContaining("ptah_migrate is BUSY");
    }
    assertThat(bench.sent(A)).isZero();
  }

  /** The failing unit is a scheme statement, then a data statement. */
  @ParameterizedTest
  @ValueSource(strings = {"ALTER TABLE b ADD COLUMN m Int32", "INSERT INTO b (id) VALUES (1)"})
  void aHalfAppliedFileResumesAtTheUnitThatFailed(String needsB) {
    String file = A + ";\n" + needsB + ";\n";
    assertThatThrownBy(() -> bench.up(file)).hasMessageContaining("NOT_APPLIED");
    assertThat(bench.revision(1))
        .returns(HistoryRevision.State.FAILED, HistoryRevision::getState)
        .returns(1L, HistoryRevision::getApplied)
        .returns(needsB + ";", HistoryRevision::getErrorStatement);
    bench.execute(B);

    assertThatThrownBy(() -> bench.up(file)).hasMessageContaining("dirty, with 1 of 2 units");
    bench.up.allowDirty = true;
    assertThatThrownBy(() -> bench.up(file.replace("n Int32", "n Int64")))
        .hasMessageContaining("cannot resume");
    bench.up(file);

    assertThat(bench.sent("CREATE TABLE a")).isOne();
    assertThat(bench.applied(needsB)).isOne();
    assertThat(bench.revision(1).getState()).isEqualTo(HistoryRevision.State.APPLIED);
  }

  @Test
  void theLockOfAKilledRunnerIsFreeAfterItsLease() {
    RunningProvider doomed = RunningProvider.shared();
    bench.onQuery(
        "INSERT INTO a",
        () -> {
          doomed.kill();
          return Fault.NONE;
        });
    String file = A + "; INSERT INTO a (id) VALUES (1);";
    assertThatThrownBy(() -> bench.up(file)).hasMessageContaining("UNKNOWN");

    bench.heal();
    bench.up.allowDirty = true;
    bench.up(file);

    assertThat(bench.applied("INSERT INTO a")).isOne();
  }

  @Test
  void aDatabaseEmptiedByHandMigratesAgain() {
    bench.up(A);
    List.of("a", "schema_migrations", "schema_migrations_log")
        .forEach(table -> bench.execute("DROP TABLE " + table));
    try (var node = new LockNodeAdmin(bench.sandbox.url())) {
      node.drop();
    }

    bench.up(A);

    assertThat(bench.applied(A)).isEqualTo(2);
  }

  @Test
  void aRepeatableRunsAgainOnlyWhenItChangesOrIsRetried() {
    MigrationDirectory directory = Bench.directory(A);
    Consumer<String> upWith =
        body -> {
          directory.repeatable().put("r", new Script(Path.of("R__r.sql"), body));
          bench.up(RunningProvider.shared(), directory);
        };
    String first = "UPSERT INTO a (id) VALUES (1)";
    String second = "UPSERT INTO b (id) VALUES (2)";
    upWith.accept(first);
    upWith.accept(first);
    assertThatThrownBy(() -> upWith.accept(second)).hasMessageContaining("NOT_APPLIED");
    bench.execute(B);
    assertThatThrownBy(() -> upWith.accept(second)).hasMessageContaining("r is FAILED");
    bench.up.allowDirty = true;
    upWith.accept(second);

    assertThat(List.of(bench.applied(first), bench.applied(second))).containsOnly(1L);
  }
}
