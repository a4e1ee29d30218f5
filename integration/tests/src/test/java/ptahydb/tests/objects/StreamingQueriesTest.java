package ptahydb.tests.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import ptahydb.sandbox.fault.Fault;
import ptahydb.tests.tables.Rig;
import ptahydb.workbench.cli.DatabasePlan;
import ptahydb.workbench.reverse.GeneratedMigration;
import ptahydb.workbench.scope.Selection;

class StreamingQueriesTest {

  private static final String TOPICS = "topics: {source: {schema: app%s}, sink: {schema: app}}\n";
  private static final String TEXT =
      "INSERT INTO `app/sink` /* all */ SELECT * FROM `/local/app/source`; -- end";
  private static final String STOP =
      "ALTER STREAMING QUERY `jobs/copy` SET (RUN = FALSE, RESOURCE_POOL = `default`);";
  private static final String START = STOP.replace("FALSE", "TRUE");

  private final Rig rig = new Rig(Rig.NEWEST, "EnableExternalDataSources", "EnableResourcePools");

  @AfterEach
  void close() {
    rig.close();
  }

  private static String query(String text, String more) {
    return "streaming_queries: {copy: {schema: jobs, text: \"%s\"%s}}\n".formatted(text, more);
  }

  @Test
  void aRunningQueryStopsWhileItsInputChanges() {
    assertThat(rig.apply(query(TEXT, "") + TOPICS.formatted("")))
        .endsWith(
            "CREATE STREAMING QUERY `jobs/copy` WITH (RUN = TRUE, RESOURCE_POOL = `default`) AS DO BEGIN\n"
                + TEXT
                + "\nEND DO;");
    String longer = TOPICS.formatted(", retention_period: P2D");
    assertThatThrownBy(() -> DatabasePlan.of(rig.session, rig.load(longer), List.of("app"), false))
        .hasMessageContainingAll("jobs/copy", "select its directory");
    assertThat(rig.apply(query(TEXT, "") + longer))
        .containsSubsequence(STOP, "ALTER TOPIC `app/source`", START);
    assertThatThrownBy(() -> rig.plan(query(TEXT, "") + "topics: {sink: {schema: app}}"))
        .hasMessageContainingAll("jobs/copy", "app/source", "drops");

    assertThat(rig.generate(query(TEXT, ", run: false") + longer).up()).containsExactly(STOP);
    rig.apply(query(TEXT, ", run: false") + longer);
    assertThat(rig.steps(query(TEXT, ", run: false") + TOPICS.formatted("")))
        .containsExactly("ALTER TOPIC app/source");
    assertThat(rig.steps("tables: {}")).startsWith("DROP STREAMING QUERY jobs/copy");
  }

  @Test
  void manyQueriesAreReadWithinTheLimitOfSystemViewScans() {
    rig.apply(TOPICS.formatted(""));
    for (int i = 0; i < 8; i++) {
      rig.operator.run("CREATE STREAMING QUERY q%d AS DO BEGIN %s\nEND DO".formatted(i, TEXT));
    }
    var scans = new AtomicInteger();
    var most = new AtomicInteger();
    rig.sandbox
        .controls()
        .interfere(request -> {
          if (request.query().contains("/.sys/")) {
            most.accumulateAndGet(scans.incrementAndGet(), Math::max);
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
            scans.decrementAndGet();
          }
          return Fault.NONE;
        });

    assertThat(Rig.heads(rig.export())).filteredOn(head -> head.contains("STREAMING")).hasSize(8);
    assertThat(most).hasValueBetween(1, 2);
  }

  @Test
  void anInputMayPassFromATableToATopic() {
    String table = "tables: {next: {schema: app, columns: {id: {type: Int64, primary: true}}}}\n";
    rig.apply(query(TEXT, "") + TOPICS.formatted("") + table);
    String text = TEXT.replace("source", "next");
    String topics = TOPICS.formatted("").replace("source", "next");
    assertThatThrownBy(() -> rig.plan(query(text, "") + topics))
        .hasMessageContainingAll("jobs/copy", "allow_state_reset");
    assertThat(rig.apply(query(text, ", allow_state_reset: true") + topics))
        .containsSubsequence(
            STOP,
            "DROP TOPIC `app/source`",
            "DROP TABLE `app/next`",
            "CREATE TOPIC `app/next`",
            "FORCE = TRUE) AS DO BEGIN");
  }

  @Test
  void aQueryOutlivesAChangeOfItsPoolAndStopsForItsView() {
    String rest =
        TOPICS.formatted("")
            + "resource_pools: {p.q: {resource_weight: %d}}\n"
            + "views: {v: {body: SELECT %d AS n}}\n"
            + query(TEXT.replace("; --", " JOIN v ON TRUE; --"), ", resource_pool: p.q");
    assertThat(rig.steps(rest.formatted(1, 1)))
        .endsWith("CREATE VIEW v", "CREATE RESOURCE POOL p.q", "CREATE STREAMING QUERY jobs/copy");
    var onlyTheQuery = new Selection(List.of("*[type=streaming_query]"), List.of());
    assertThat(
            DatabasePlan.of(
                    rig.session, rig.load(rest.formatted(2, 2)), List.of(), onlyTheQuery, false)
                .preview())
        .containsExactly("ALTER RESOURCE POOL `p.q` SET (RESOURCE_WEIGHT = 2);");
    assertThat(rig.steps(rest.formatted(2, 1))).containsExactly("ALTER RESOURCE POOL p.q");
    assertThat(rig.steps(rest.formatted(2, 2)))
        .containsExactly(
            "ALTER STREAMING QUERY jobs/copy",
            "DROP VIEW v",
            "CREATE VIEW v",
            "ALTER STREAMING QUERY jobs/copy");
  }

  @Test
  void aQueryStopsBeforeARebuildCopiesARowAndHoldsOnToItsChangefeed() {
    String table =
        "tables: {%s: {columns: {id: {type: %s, primary: true}}, changefeeds: {%s: {mode: UPDATES, format: JSON}}}}\n";
    String rest = "topics: {out: {}}\n" + query("INSERT INTO out SELECT * FROM `t/feed`;", "");
    rig.apply(table.formatted("t", "Int32", "feed") + rest);
    assertThat(Rig.heads(rig.rebuild(table.formatted("t", "Int64", "feed") + rest)))
        .startsWith("ALTER STREAMING QUERY jobs/copy", "CREATE TABLE __ptah_rebuild_t")
        .endsWith("DROP TABLE __ptah_replaced_t", "ALTER STREAMING QUERY jobs/copy");
    for (String without :
        List.of(
            table.formatted("t", "Int64", "other"), table.formatted("other", "Int64", "feed"))) {
      assertThatThrownBy(() -> rig.plan(without + rest))
          .hasMessageContainingAll("jobs/copy", "t/feed", "drops");
    }
  }

  @Test
  void aQueryThatCannotBeReadKeepsWhatItMayUseFromChanging() {
    rig.apply(query(TEXT, "") + TOPICS.formatted(""));
    try (var blind = Rig.open(rig.sandbox.url().replaceAll("\\?.*", ""))) {
      Function<String, DatabasePlan> plan =
          schema -> DatabasePlan.of(blind, Rig.load(blind.target(), schema), List.of(), false);
      assertThat(plan.apply(TOPICS.formatted("}, third: {")).units()).hasSize(1);
      assertThatThrownBy(() -> plan.apply(TOPICS.formatted(", retention_period: P2D")))
          .hasMessageContainingAll("jobs/copy", "monitoring");
    }
  }

  @Test
  void orReplaceAllowsANewTextAndSoDoesItsRollback() {
    String yql =
        "CREATE TOPIC a; CREATE TOPIC b; CREATE %s STREAMING QUERY q WITH (RUN = FALSE) AS DO BEGIN INSERT INTO a SELECT %d FROM b; END DO;";
    rig.apply(yql.formatted("", 1));
    assertThatThrownBy(() -> rig.plan(yql.formatted("", 2))).hasMessageContaining("OR REPLACE");
    GeneratedMigration migration = rig.generate(yql.formatted("OR REPLACE", 2));
    rig.run(migration.up());
    rig.run(migration.down());
    assertThat(rig.plan(yql.formatted("", 1)).units()).isEmpty();
  }

  @Test
  void aQueryCreatedWithoutOptionsHasTheDefaults() {
    rig.apply(TOPICS.formatted(""));
    rig.run(List.of("CREATE STREAMING QUERY `jobs/copy` AS DO BEGIN\n" + TEXT + "\nEND DO;"));
    assertThat(rig.plan(query(TEXT, "") + TOPICS.formatted("")).units()).isEmpty();
    assertThat(rig.steps(TOPICS.formatted(""))).containsExactly("DROP STREAMING QUERY jobs/copy");
  }
}
