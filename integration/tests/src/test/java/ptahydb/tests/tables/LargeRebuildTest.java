package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import ptahydb.sandbox.Sandbox;
import ptahydb.sandbox.core.Release;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.workbench.cli.DatabasePlan;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.schema.DesiredSchema;

/**
 * A table that no transaction can copy, under a small heap. By default its rows are few and wide;
 * docs/live-changes.md has the command for a million.
 */
class LargeRebuildTest {
  private static final int ROWS = Integer.getInteger("rebuild.rows", 1_000);
  private static final int BYTES = 56 << 20;
  private static final int GROUP = 250;
  private static final String TABLE =
      "CREATE TABLE t (a Int32 NOT NULL, b Int32 NOT NULL, n %s, body String, PRIMARY KEY (a, b));";
  private static final String TOTALS = "SELECT COUNT(*), SUM(n), SUM(LENGTH(body)) FROM t";

  @Test
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void isRebuiltWhereItsTextFails() {
    try (Sandbox sandbox = Rig.sandbox(Release.of(Rig.OLDEST, Map.of()));
        var operator = new Operator(sandbox);
        var provider = new RunningProvider("_JAVA_OPTIONS=-Xmx256m");
        DatabaseSession session = DatabaseSession.open(provider.host(), sandbox.url())) {
      fill(operator);
      List<String> totals = operator.run(TOTALS);
      DesiredSchema wider = Rig.load(session.target(), TABLE.formatted("Int64"));
      DatabasePlan plan = DatabasePlan.of(session, wider, List.of(), true);
      assertThatThrownBy(() -> operator.runEach(plan.preview())).hasMessageContaining("size limit");
      operator.run("DROP TABLE __ptah_rebuild_t");

      long started = System.nanoTime();
      session.execute(plan.units(), List.of());
      System.out.printf(
          "%d rows rebuilt in %s%n", ROWS, Duration.ofNanos(System.nanoTime() - started));

      assertThat(totals.getFirst()).startsWith(ROWS + " ");
      assertThat(operator.run(TOTALS)).isEqualTo(totals);
      assertThat(operator.tables()).containsExactly("t");
      assertThat(DatabasePlan.of(session, wider, List.of(), true).preview()).isEmpty();
    }
  }

  /** Every row has one first key column, so only a seek on the whole key is quick. */
  private static void fill(Operator operator) {
    operator.run(TABLE.formatted("Int32"));
    operator.run(
        "$body = '%s'; INSERT INTO t (a, b, n, body) VALUES %s"
            .formatted(
                "x".repeat(BYTES / ROWS),
                IntStream.range(0, GROUP)
                    .mapToObj("(0, %1$d, %1$d, $body)"::formatted)
                    .collect(Collectors.joining(", "))));
    for (int done = GROUP; done < ROWS; done += GROUP) {
      operator.run(
          "INSERT INTO t SELECT a, b + %1$d AS b, n + %1$d AS n, body FROM t WHERE a = 0 AND b < %2$d"
              .formatted(done, GROUP));
    }
  }
}
