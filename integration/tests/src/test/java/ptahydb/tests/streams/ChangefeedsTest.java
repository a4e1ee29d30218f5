package ptahydb.tests.streams;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import ptahydb.tests.tables.Rig;
import ptahydb.workbench.cli.DatabasePlan;
import ptahydb.workbench.reverse.GeneratedMigration;

/** Changefeeds beside their table's other changes, other writers and older servers. */
class ChangefeedsTest {
  private static final String FEED =
      "feed: {mode: UPDATES, format: JSON, consumers: {billing: {important: true}}}";

  private static String orders(String total, String more) {
    return "tables: {orders: {columns: {id: {type: Utf8, primary: true}, total: {type: %s}}, %s}}"
        .formatted(total, more);
  }

  private static String feeds(String feeds) {
    return orders("Int32", "changefeeds: {" + feeds + "}");
  }

  @Test
  void aRebuildDropsTheFeedsAfterItsCopyAndAddsThemAfterTheSwap() {
    try (var rig = new Rig()) {
      rig.apply(feeds(FEED + ", gone: {mode: KEYS_ONLY, format: JSON}"));
      rig.operator.run("INSERT INTO orders (id, total) VALUES ('a'u, 1)");
      assertThat(rig.rebuild(orders("Int64", "changefeeds: {" + FEED + "}")))
          .containsSubsequence(
              "Changefeed \"feed\" of table \"orders\" is dropped before the swap",
              "Changefeed \"gone\" of table \"orders\" is dropped with its topic",
              "INSERT INTO",
              "DROP CHANGEFEED `feed`",
              "DROP CHANGEFEED `gone`",
              "RENAME TO `orders`",
              "ADD CHANGEFEED `feed`",
              "ADD CONSUMER `billing` WITH (important = TRUE)",
              "DROP TABLE");
      assertThat(rig.operator.run("SELECT total FROM orders")).containsExactly("1");
    }
  }

  @Test
  void aSwapAtTheLimitOfFiveIsOneStepAndItsDownFileTakesItBack() {
    String four =
        IntStream.range(0, 4)
            .mapToObj(i -> "f" + i + ": {mode: UPDATES, format: JSON}, ")
            .collect(joining());
    try (var rig = new Rig()) {
      rig.apply(feeds(four + FEED));
      String swapped = feeds(four + "another: {mode: NEW_IMAGE, format: JSON}");
      assertThat(rig.plan(swapped).units()).hasSize(1);
      GeneratedMigration files = rig.generate(swapped);
      rig.run(files.up());
      assertThat(rig.plan(swapped).preview()).isEmpty();
      assertThat(String.join("\n", files.down())).contains("Recovery limit", "unread records");
      rig.run(files.down());
      assertThat(rig.plan(feeds(four + FEED)).preview()).isEmpty();
    }
  }

  @Test
  void aFeedThatChangedSinceThePlanStopsItsChangeAndItsTablesDrop() {
    try (var rig = new Rig()) {
      rig.apply(feeds(FEED));
      List<DatabasePlan> plans = List.of(rig.plan(feeds("")), rig.plan("tables: {}"));
      rig.operator.run("ALTER TOPIC `orders/feed` ADD CONSUMER late");
      int writes = rig.writes();
      plans.forEach(plan ->
          assertThatThrownBy(() -> rig.execute(plan.units())).hasMessageContaining("plan again"));
      assertThat(rig.writes()).isEqualTo(writes);
    }
  }

  @Test
  void aFeedThatNoDeclarationStatesKeepsItsTable() {
    try (var rig = new Rig()) {
      rig.apply(feeds(FEED));
      rig.operator.run(
          "ALTER TOPIC `orders/feed` SET (auto_partitioning_strategy = 'paused', max_active_partitions = 2)");
      assertThatThrownBy(() -> rig.plan(feeds(FEED))).hasMessageContaining("paused");
      assertThatThrownBy(() -> rig.plan("tables: {}"))
          .hasMessageContainingAll("dropping table", "not fully described");
    }
  }

  @Test
  void whatYdbWouldRefuseIsRefusedByNameBeforeAnyWrite() {
    String option = "feed: {mode: UPDATES, format: JSON, %s}";
    String index = "indexes: {feed: {columns: [total]}}";
    Map<String, String> refusals =
        Map.of(
            feeds(option.formatted("user_sids: true")),
            "changefeed_user_sids",
            feeds(option.formatted("schema_changes: true")),
            "changefeed_schema_changes",
            feeds(option.formatted("topic_auto_partitioning: true")),
            "EnableTopicAutopartitioningForCDC",
            feeds(option.formatted("consumers: {c: {availability_period: P2D}}")),
            "topic_consumer_availability_period",
            feeds(option.formatted("topic_min_active_partitions: 2")),
            "Uint32 or Uint64",
            feeds(option.formatted("disabled: true")),
            "no statement disables one",
            orders("Int32", index + ", changefeeds: {" + FEED + "}"),
            "has the name of an index",
            orders("Int32", index),
            "trade a name",
            "tables: {t: {columns: {id: {type: Int64, primary: true}}, column_store: {}, changefeeds: {"
                + FEED
                + "}}}",
            "a column table takes no changefeeds");
    try (var rig = new Rig(Rig.OLDEST)) {
      rig.apply(feeds(FEED));
      refusals.forEach((schema, cause) ->
          assertThatThrownBy(() -> rig.plan(schema)).as(schema).hasMessageContaining(cause));
    }
  }

  @Test
  void everyOptionReadsBackAndExports() {
    String all =
        "feed: {mode: NEW_AND_OLD_IMAGES, format: JSON, virtual_timestamps: true, resolved_timestamps: PT1M, retention_period: P2D, initial_scan: true,"
            + " user_sids: true, schema_changes: true, topic_auto_partitioning: true, consumers: {c: {availability_period: P3D, read_from: '2026-01-01T00:00:00Z'}}}";
    try (var rig = new Rig()) {
      assertThat(rig.apply(feeds(all)))
          .contains(
              "WITH (MODE = 'NEW_AND_OLD_IMAGES', FORMAT = 'JSON', VIRTUAL_TIMESTAMPS = TRUE, RESOLVED_TIMESTAMPS = Interval('PT1M'), RETENTION_PERIOD = Interval('P2D'),"
                  + " INITIAL_SCAN = TRUE, USER_SIDS = TRUE, SCHEMA_CHANGES = TRUE, TOPIC_AUTO_PARTITIONING = 'ENABLED');");
      assertThat(rig.plan(rig.export()).preview()).isEmpty();
    }
  }
}
