package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * For seeded pairs of schemas: the plan is refused with a reason, or it converges, keeps the rows,
 * equals its text, and is undone by its reverse. -Dpairs sets how many, and -Dseed the first.
 */
class SchemaPairsTest {
  private static final int PAIRS = Integer.getInteger("pairs", 40);

  /** From this many pairs on, each alterable setting has to change in one of them. */
  private static final int ENOUGH_FOR_EVERY_SETTING = 1_000;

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

  @Test
  @Timeout(value = 2, unit = TimeUnit.HOURS)
  void aPlanIsRefusedOrHoldsEveryPromise() {
    Set<String> changed =
        new PairRun(PAIRS, SERVERS, false)
            .run().stream()
                .flatMap(result -> result.changedInPlace().stream())
                .collect(Collectors.toCollection(TreeSet::new));
    if (PAIRS >= ENOUGH_FOR_EVERY_SETTING) {
      assertThat(changed)
          .containsAll(TUNING)
          .containsAll(TUNING.stream().map(name -> "indexes.*." + name).toList())
          .contains(OTHER_ALTERABLE.split(",\\s+", -1));
    }
  }
}
