package ptahydb.tests.lint;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.wire.CheckedLint;
import ptahydb.wire.LintSource;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.SplitLint;
import ptahydb.wire.SplitLintRequest;
import ptahydb.workbench.lint.LintRun;

/**
 * Times a split and a check of a directory through the executable. Its name keeps it out of the
 * suite; docs/performance.md has the command.
 */
class LintBenchmark {
  private static final List<Integer> SIZES = List.of(2_000, 20_000);
  private static final int WARM_UP_ROUNDS = 2;
  private static final int ROUNDS = 7;

  /** Five versions a table, each as its up and its down file. Only the fourth has a finding. */
  private static final List<String> CYCLE =
      List.of(
          """
          -- Orders of one shop.
          CREATE TABLE `shop/orders_#` (
            id Uint64 NOT NULL, customer Utf8, total Decimal(22, 9), placed Timestamp, note Utf8,
            PRIMARY KEY (id), INDEX by_customer GLOBAL ON (customer) COVER (total)
          ) WITH (AUTO_PARTITIONING_BY_LOAD = ENABLED, AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 4);
          """,
          "DROP TABLE `shop/orders_#`;",
          """
          ALTER TABLE `shop/orders_#` ADD COLUMN paid Bool;
          UPDATE `shop/orders_#` SET paid = false WHERE total > Decimal('0', 22, 9);
          """,
          "ALTER TABLE `shop/orders_#` DROP COLUMN paid;",
          "CREATE VIEW v_# WITH (security_invoker = TRUE) AS SELECT id FROM `shop/orders_#`;",
          "DROP VIEW v_#;",
          "ALTER TABLE `shop/orders_#` DROP COLUMN total;",
          "ALTER TABLE `shop/orders_#` ADD COLUMN total Decimal(22, 9);",
          "ALTER TABLE ever_wider ADD COLUMN c_# Utf8; UPSERT INTO ever_wider (id) VALUES (#);",
          "ALTER TABLE ever_wider DROP COLUMN c_#;");

  private record Cost(Duration wall, Duration cpu) {}

  @Test
  void run() {
    try (var provider = new RunningProvider()) {
      Map<Integer, List<Cost>> costs = new TreeMap<>();
      for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
        for (int size : SIZES) {
          Cost cost = lint(provider, size);
          if (round >= 0) {
            costs.computeIfAbsent(size, _ -> new ArrayList<>()).add(cost);
          }
        }
      }
      costs.forEach((size, rounds) ->
          System.out.printf(
              "%,6d files, best of %d: %,5d ms, and %,5d ms of the provider's CPU%n",
              size, ROUNDS, best(rounds, Cost::wall), best(rounds, Cost::cpu)));
    }
  }

  /** Only the two calls are timed, on the bare channel: the contract rules are the host's cost. */
  private static Cost lint(RunningProvider provider, int size) {
    var stub = ProviderGrpc.newBlockingStub(provider.channel());
    List<LintSource> sources = IntStream.range(0, size).mapToObj(LintBenchmark::file).toList();
    Duration cpuBefore = cpu(provider);
    long start = System.nanoTime();

    SplitLint split =
        stub.splitLintStatements(
            SplitLintRequest.newBuilder().setEngine("ydb").addAllSources(sources).build());
    CheckedLint checked =
        stub.checkLintMigrations(
            new LintRun(provider.host(), sources, split).request(_ -> true).build());

    var cost =
        new Cost(Duration.ofNanos(System.nanoTime() - start), cpu(provider).minus(cpuBefore));
    assertThat(checked.getFindingsList())
        .hasSize(size / CYCLE.size())
        .allMatch(finding -> finding.getCode().equals("YD104"));
    return cost;
  }

  private static LintSource file(int index) {
    return LintSource.newBuilder()
        .setName(index + ".sql")
        .setVersion(index / 2 + 1L)
        .setUp(index % 2 == 0)
        .setDown(index % 2 == 1)
        .setSql(CYCLE.get(index % CYCLE.size()).replace("#", "" + index / CYCLE.size()))
        .build();
  }

  private static Duration cpu(RunningProvider provider) {
    return provider.handle().info().totalCpuDuration().orElseThrow();
  }

  private static long best(List<Cost> rounds, Function<Cost, Duration> measure) {
    return rounds.stream().map(measure).min(Comparator.naturalOrder()).orElseThrow().toMillis();
  }
}
