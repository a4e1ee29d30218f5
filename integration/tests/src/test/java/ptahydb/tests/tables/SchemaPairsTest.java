package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.workbench.Failure;

/**
 * For seeded pairs of schemas: the plan is refused with a reason, or it converges, keeps the rows,
 * equals its text, and is undone by its reverse. -Dpairs sets how many, and -Dseed the first.
 */
class SchemaPairsTest {
  private static final int PAIRS = Integer.getInteger("pairs", 40);
  private static final int FIRST_SEED = Integer.getInteger("seed", 0);

  /** From this many pairs on, each alterable setting has to change in one of them. */
  private static final int ENOUGH_FOR_EVERY_SETTING = 1_000;

  private static final int PROGRESS_EVERY = 100;

  private static final List<List<String>> SERVERS =
      List.of(
          List.of(Rig.OLDEST),
          List.of(Rig.NEWEST),
          List.of(Rig.OLDEST, "EnableVectorIndex"),
          List.of(
              Rig.NEWEST,
              Rig.TIERING[0],
              Rig.TIERING[1],
              "EnableAddUniqueIndex",
              "EnableLocalMinMaxIndex"));

  private static final List<String> TUNING =
      List.of(Facts.BY_SIZE, Facts.SIZE, Facts.BY_LOAD, Facts.MIN, Facts.MAX, Facts.REPLICAS);

  private static final String OTHER_ALTERABLE =
      """
      add columns.*., drop columns.*., columns.*.default, columns.*.not_null, columns.*.identity_start,
      columns.*.identity_increment, key_bloom_filter, platform.ydb.row_deletion_column,
      platform.ydb.row_deletion_interval, platform.ydb.row_deletion_unit, column_families.*.data,
      column_families.*.compression, column_families.*.cache_mode, column_families.*.fields,
      add indexes.*., drop indexes.*., rename indexes.*., indexes.*.fields, indexes.*.include, indexes.*.type,
      indexes.*.unique, indexes.*.levels, indexes.*.tokenizer, indexes.*.false_positive_probability,
      column_store.ttl.tiers.0.interval, column_store.ttl.tiers.0.external_source\
      """;

  private final List<PairTrial.Result> results = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();

  @Test
  @Timeout(value = 2, unit = TimeUnit.HOURS)
  void aPlanIsRefusedOrHoldsEveryPromise() {
    SERVERS.forEach(this::tryPairsOn);

    long applied = results.stream().filter(result -> result.refusal().isEmpty()).count();
    long rebuilt = results.stream().filter(PairTrial.Result::rebuilt).count();
    Set<String> changed =
        results.stream()
            .flatMap(result -> result.changedInPlace().stream())
            .collect(Collectors.toCollection(TreeSet::new));
    System.out.printf(
        "%d pairs: %d applied (%d with a rebuild), %d refused, %d failed%n",
        PAIRS, applied, rebuilt, results.size() - applied, failures.size());
    results.stream()
        .filter(result -> !result.refusal().isEmpty())
        .collect(
            Collectors.groupingBy(
                result -> result.refusal().replaceAll("\"[^\"]*\"|\\d+|(app.)?orders|items", "_"),
                TreeMap::new,
                Collectors.counting()))
        .forEach((reason, count) -> System.out.println(count + " x " + reason));

    assertThat(failures).as("the pairs that failed, each printed above").isEmpty();
    assertThat(applied).as("pairs that apply").isGreaterThanOrEqualTo(PAIRS * 7L / 10);
    if (PAIRS >= ENOUGH_FOR_EVERY_SETTING) {
      assertThat(changed)
          .containsAll(TUNING)
          .containsAll(TUNING.stream().map(name -> "indexes.*." + name).toList())
          .contains(OTHER_ALTERABLE.split(",\\s+", -1));
    }
  }

  /** A seed decides the server, so that one pair can be run again alone. */
  private void tryPairsOn(List<String> server) {
    try (var rig = new Rig(server.getFirst(), server.stream().skip(1).toArray(String[]::new))) {
      for (int seed = FIRST_SEED; seed < FIRST_SEED + PAIRS; seed++) {
        if (SERVERS.get(seed % SERVERS.size()).equals(server)) {
          var draw = new SchemaDraw(seed, rig.release);
          Map<String, Facts> first = draw.first();
          var trial = new PairTrial(rig, first, draw.second(first));
          try {
            results.add(trial.run());
          } catch (AssertionError | Failure failure) {
            failures.add("-Dseed=" + seed + " -Dpairs=1");
            System.out.printf(
                "%s on %s: %s%n%s%n", failures.getLast(), server, failure.getMessage(), trial);
          }
          RunningProvider.shared().forget();
          if ((results.size() + failures.size()) % PROGRESS_EVERY == 0) {
            System.out.printf("%d of %d pairs tried%n", results.size() + failures.size(), PAIRS);
          }
        }
      }
    }
  }
}
