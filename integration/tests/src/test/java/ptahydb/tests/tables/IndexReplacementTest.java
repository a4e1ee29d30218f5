package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.sandbox.Controls;
import ptahydb.sandbox.fault.Fault;
import ptahydb.wire.Unit;

/** A changed index goes on serving until its replacement is built. */
class IndexReplacementTest {
  private static final Duration BUILD = Duration.ofDays(1);
  private static final String TABLE =
      "CREATE TABLE t (id Uint64 NOT NULL, a Utf8, b Utf8, e String, %s, PRIMARY KEY (id));";
  private static final String OLD = TABLE.formatted("INDEX i GLOBAL ON (a)");
  private static final String NEW = TABLE.formatted("INDEX i GLOBAL ON (a) COVER (b)");
  private static final String VECTOR =
      "INDEX i GLOBAL USING vector_kmeans_tree ON (%s) WITH (distance=cosine, vector_type=float, vector_dimension=3, levels=%d, clusters=2)";

  private final Rig rig = new Rig();

  @AfterEach
  void close() {
    rig.close();
  }

  @Test
  void aFileDropsAndAddsItAndSaysSo() {
    rig.apply(OLD);
    int writes = rig.writes();

    assertThat(rig.apply(NEW))
        .containsSubsequence("leaves queries without it", "DROP INDEX `i`", "ADD INDEX `i`");

    assertThat(rig.statementsSince(writes)).contains("`__ptah_next_i`").doesNotContain("DROP");
  }

  @ParameterizedTest
  @CsvSource({"e, false", "'a, e', true"})
  void aVectorIndexIsReplacedUnlessItHasAPrefix(String columns, boolean dropped) {
    rig.apply(TABLE.formatted(VECTOR.formatted(columns, 1)));
    int writes = rig.writes();

    rig.apply(TABLE.formatted(VECTOR.formatted(columns, 2)));

    assertThat(rig.statementsSince(writes).contains("DROP INDEX")).isEqualTo(dropped);
  }

  @Test
  void aTableWithNoRoomForAnotherIndexDropsItFirst() {
    String others =
        IntStream.range(1, 20)
            .mapToObj("INDEX o%d GLOBAL ON (b), "::formatted)
            .collect(Collectors.joining());
    rig.operator.run(OLD.replace("INDEX", others + "INDEX"));

    assertThat(rig.apply(NEW.replace("INDEX", others + "INDEX")))
        .startsWith("ALTER TABLE `t` DROP");
  }

  @Test
  void aLeftoverOfAnotherDefinitionIsBuiltAgain() {
    rig.apply(OLD);
    rig.operator.run("ALTER TABLE t ADD INDEX __ptah_next_i GLOBAL ON (b)");

    rig.apply(NEW);

    assertThat(rig.operator.describe("t").getIndexesList())
        .singleElement()
        .satisfies(index -> assertThat(index.getDataColumnsList()).containsExactly("b"));
  }

  @Test
  void aRerunJoinsTheBuildThatALostCallLeftRunning() {
    rig.apply(OLD);
    Controls controls = rig.sandbox.controls();
    controls.slowBuilds(BUILD);
    CompletableFuture<?> build =
        CompletableFuture.runAsync(
            () -> rig.operator.run("ALTER TABLE t ADD INDEX __ptah_next_i GLOBAL ON (a) COVER (b)"),
            Thread::startVirtualThread);
    while (rig.operator.describe("t").getIndexesCount() == 1) {
      assertThat(build).isNotDone();
    }
    List<Unit> units = rig.plan(NEW).units();
    var looks = new AtomicInteger();
    controls.interfere(request -> {
      if (request.name().equals("DescribeTable") && looks.incrementAndGet() == 5) {
        controls.elapse(BUILD);
      }
      return Fault.NONE;
    });
    int writes = rig.writes();

    rig.execute(units);

    assertThat(rig.statementsSince(writes)).containsOnlyOnce("ADD INDEX").doesNotContain("DROP");
    assertThat(rig.plan(NEW).preview()).isEmpty();
  }
}
