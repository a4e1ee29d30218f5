package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import ptahydb.workbench.cli.DatabasePlan;
import ptahydb.workbench.reverse.GeneratedMigration;
import ptahydb.workbench.scope.Selection;

/** What --include and --exclude leave of a plan. */
class SelectionsTest {

  private static final String ORDERS =
      "CREATE TABLE `shop/orders` (id Int64 NOT NULL, total %s, note Utf8, PRIMARY KEY (id), INDEX by_note GLOBAL ON (note))%s;";
  private static final String OTHERS =
      """
      CREATE TOPIC `shop/events`;
      CREATE TOPIC `a/b/events`;
      CREATE COORDINATION NODE locks;
      CREATE VIEW `shop/totals` WITH (security_invoker = TRUE) AS SELECT 1 AS total;
      """;

  private final Rig rig = new Rig(Rig.NEWEST, "EnableExternalDataSources", "EnableResourcePools");

  @AfterEach
  void close() {
    rig.close();
  }

  @Test
  void selectorsNameObjectsOfEveryKindOnBothSides() {
    String schema = ORDERS.formatted("Int32", "") + OTHERS;
    Map<List<String>, List<String>> cases =
        Map.of(
            List.of("orders", ""), List.of("shop/orders"),
            List.of("shop.*", "*[type=view]"), List.of("shop/orders", "shop/events"),
            List.of("*[type=topic|coordination_node]", "a/?.events"),
                List.of("shop/events", "locks"),
            List.of("", "events,shop.[n-p]*"), List.of("locks", "shop/totals"));
    cases.forEach((flags, paths) ->
        assertThat(paths(plan(schema, flags.get(0), flags.get(1))))
            .containsExactlyInAnyOrderElementsOf(paths));
    rig.apply(schema);
    cases.forEach((flags, paths) ->
        assertThat(paths(plan("tables: {}", flags.get(0), flags.get(1))))
            .containsExactlyInAnyOrderElementsOf(paths));

    assertThatThrownBy(() -> plan(schema, "order", "")).hasMessageContaining("selects nothing");
    assertThatThrownBy(() -> plan(schema, "", "order")).hasMessageContaining("names nothing");
    assertThatThrownBy(() -> plan(schema, "*[type=column]", ""))
        .hasMessageContaining("takes the types");
  }

  @Test
  void anExcludedPartSurvivesAChangeAndRefusesARebuild() {
    rig.apply(ORDERS.formatted("Int32 NOT NULL", ""));
    String bare = "CREATE TABLE `shop/orders` (id Int64 NOT NULL, total %s, PRIMARY KEY (id))%s;";
    assertThat(plan(bare.formatted("Int32 NOT NULL", ""), "", "orders.note").preview()).isEmpty();

    assertThatThrownBy(() -> plan(bare.formatted("Int64", ""), "", "orders.note"))
        .hasMessageContainingAll("would lose column \"note\", index \"by_note\"", "--exclude");
    assertThatThrownBy(() -> plan(ORDERS.formatted("Int64", ""), "", "*.by_note[type=index]"))
        .hasMessageContaining("would lose index \"by_note\"");

    // Only the way back, to NOT NULL, needs a rebuild.
    String relaxed = bare.formatted("Int32", " WITH (KEY_BLOOM_FILTER = ENABLED)");
    Selection.Sides sides =
        new Selection(List.of(), List.of("orders.note"))
            .apply(rig.target(), rig.load(relaxed), rig.read());
    assertThatThrownBy(
            () -> GeneratedMigration.of(rig.target(), sides.desired(), sides.current(), true))
        .hasMessageContaining("would lose column \"note\"");
    rig.execute(plan(relaxed, "", "orders.note").units());
    assertThat(rig.plan(ORDERS.formatted("Int32", "")).preview()).isEmpty();
  }

  @Test
  void aKeptObjectKeepsItsPoolItsChangefeedsAndItsGrantsAndNothingElse() {
    String schema =
        """
        resource_pools: {night.batch: {queue_size: 1, concurrent_query_limit: 1}, idle: {resource_weight: 1}}
        resource_pool_classifiers: {batch: {resource_pool: night.batch, rank: 1}}
        external_data_sources: {bucket: {source_type: ObjectStorage, auth_method: NONE}}
        external_tables: {files: {data_source: bucket, location: f/, columns: [{name: a, type: Utf8}]}}
        topics: {events: {}}
        tables:
          orders: {columns: {id: {type: Int64, primary: true}}, changefeeds: {feed: {mode: UPDATES, format: JSON}}}
        roles: {readers: {group: true}}
        grants:
          topic: {role: readers, privileges: [SELECT ROW], on_topic: events}
          table: {role: readers, privileges: [SELECT ROW], on_table: orders}
        """;
    assertThat(paths(plan(schema, "batch", ""))).containsExactly("night.batch", "batch");
    assertThat(paths(plan(schema, "batch", "night.batch"))).containsExactly("batch");
    assertThat(paths(plan(schema, "files", ""))).containsExactly("files");
    assertThat(paths(plan(schema, "events", ""))).containsExactly("readers", "events", "events");
    assertThat(String.join("\n", plan(schema, "orders", "").preview()))
        .contains("ADD CHANGEFEED", "GRANT")
        .doesNotContain("events");

    rig.apply(schema);
    assertThat(plan(schema, "batch,files,events", "").preview()).isEmpty();
    assertThat(plan("{}", "files", "").preview()).containsExactly("DROP EXTERNAL TABLE `files`;");
    assertThat(plan("roles: {readers: {group: true}}", "", "events,orders,files,bucket").preview())
        .isEmpty();
  }

  private DatabasePlan plan(String schema, String include, String exclude) {
    return DatabasePlan.of(
        rig.session,
        rig.load(schema),
        List.of(),
        new Selection(List.of(include), List.of(exclude)),
        true);
  }

  private static List<String> paths(DatabasePlan plan) {
    return plan.preview().stream().map(statement -> statement.split("`", -1)[1]).toList();
  }
}
