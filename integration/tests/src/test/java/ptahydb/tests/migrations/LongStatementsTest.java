package ptahydb.tests.migrations;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.sandbox.fault.Fault;
import ptahydb.tests.harness.Host;
import ptahydb.wire.HistoryRevision;

/** Statements that outlast their link or their timeout. The sandbox holds each until it is told. */
class LongStatementsTest {
  private static final String TIMEOUT = "-- +ptah statement_timeout=1s\n";

  @AutoClose private final Bench bench = new Bench();

  @BeforeEach
  void createTable() {
    bench.execute(
        "CREATE TABLE t (id Int32 NOT NULL, a Int32, b Int32, c Int32, PRIMARY KEY (id))");
  }

  @Test
  void aMigrationKeepsTheMarkOnABuildWhoseLinkWasLost() {
    String file =
        Stream.of("a", "b", "c")
            .map(name -> "ALTER TABLE t ADD INDEX by_%1$s GLOBAL ON (%1$s);".formatted(name))
            .collect(joining());
    loseTheLinkDuringTheSecondBuild();

    assertThatThrownBy(() -> bench.up(file)).hasMessageContaining("UNKNOWN");
    finishTheBuild();
    bench.up.allowDirty = true;

    assertThatThrownBy(() -> bench.up(file)).hasMessageContaining("unit 2 is unknown");
    assertThat(Stream.of("by_a", "by_b", "by_c").map(bench::sent)).containsExactly(1L, 1L, 0L);
  }

  @Test
  void anApplyReadsBackABuildWhoseLinkWasLost(@TempDir Path folder) throws IOException {
    Path schema =
        Files.writeString(
            folder.resolve("schema.sql"),
            """
            CREATE TABLE t (id Int32 NOT NULL, a Int32, b Int32, c Int32, PRIMARY KEY (id),
              INDEX by_a GLOBAL ON (a), INDEX by_b GLOBAL ON (b), INDEX by_c GLOBAL ON (c));
            """);
    String url = bench.sandbox.url();
    List<String> apply =
        List.of("schema", "apply", "--auto-approve", "--db-url", url, "--schema-file", "" + schema);
    loseTheLinkDuringTheSecondBuild();

    assertThat(Host.run(apply).err()).contains("UNKNOWN");
    assertThat(bench.applied("by_a")).isOne();
    finishTheBuild();

    assertThat(Host.run(apply).statements()).singleElement().asString().contains("by_c");
    assertThat(Stream.of("by_a", "by_b", "by_c").map(bench::sent)).containsOnly(1L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ADD INDEX by_a GLOBAL ON (a)", "ADD COLUMN d Int32 DEFAULT 1"})
  void aBuildIsCancelledAtTheTimeout(String change) {
    bench.controls.slowBuilds(Bench.FOREVER);

    assertThatThrownBy(() -> bench.up(TIMEOUT + "ALTER TABLE t " + change))
        .hasMessageContainingAll("NOT_APPLIED", "at the statement timeout");

    finishTheBuild();
    assertThat(bench.applied(change)).isZero();
    assertThat(bench.revision(1).getState()).isEqualTo(HistoryRevision.State.FAILED);
  }

  /** YDB goes on with a scheme statement that its client gave up on. */
  @ParameterizedTest
  @CsvSource({"DELETE FROM t, NOT_APPLIED, FAILED", "DROP TABLE t, UNKNOWN, PENDING"})
  void anyOtherUnitIsSafeAtTheTimeoutOnlyInATransaction(
      String unit, String outcome, HistoryRevision.State state) {
    var held = new CompletableFuture<Fault>();
    bench.onQuery(unit, held::join);

    Throwable failure = catchThrowable(() -> bench.up(TIMEOUT + unit));
    held.complete(Fault.NONE);

    assertThat(failure).hasMessageContainingAll(outcome, "at the statement timeout");
    assertThat(bench.revision(1).getState()).isEqualTo(state);
    assertThat(bench.applied("DELETE FROM t")).isZero();
  }

  private void loseTheLinkDuringTheSecondBuild() {
    bench.onQuery(
        "by_b",
        () -> {
          bench.controls.slowBuilds(Bench.FOREVER);
          return new Fault.Disconnect();
        });
  }

  private void finishTheBuild() {
    bench.controls.slowBuilds(Duration.ZERO);
    bench.controls.elapse(Bench.FOREVER);
    bench.heal();
  }
}
