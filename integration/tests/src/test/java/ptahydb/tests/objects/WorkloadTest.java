package ptahydb.tests.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.fault.Fault;
import ptahydb.tests.tables.Rig;
import ptahydb.workbench.cli.DatabasePlan;
import ptahydb.workbench.reverse.GeneratedMigration;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;

class WorkloadTest {

  private static final String POOL =
      "resource_pools: {a.batch: {concurrent_query_limit: 10, queue_size: 0, resource_weight: 2.25}}\n";
  private static final String RANKS =
      """
      resource_pool_classifiers:
        etl: {resource_pool: a.batch, rank: %d, member_name: etl}
        rest: {resource_pool: default, rank: %d}
      """;

  private final Rig rig = new Rig(Rig.OLDEST, "EnableResourcePools");

  @AfterEach
  void close() {
    rig.close();
  }

  @Test
  void poolsAreSetAndResetAndKeptWhenLeftOut() {
    assertThat(rig.apply(POOL + "topics: {a.batch: {}}"))
        .contains(
            "CREATE RESOURCE POOL `a.batch` WITH (CONCURRENT_QUERY_LIMIT = 10, QUEUE_SIZE = 0, RESOURCE_WEIGHT = '2.25');");
    assertThat(rig.steps("tables: {}")).containsExactly("DROP TOPIC a.batch");
    assertThat(rig.apply("resource_pools: {a.batch: {resource_weight: 3}, idle: {}}"))
        .contains(
            "ALTER RESOURCE POOL `a.batch` SET (RESOURCE_WEIGHT = 3), RESET (CONCURRENT_QUERY_LIMIT, QUEUE_SIZE);",
            "CREATE RESOURCE POOL `idle` WITH (CONCURRENT_QUERY_LIMIT = \"-1\");");
    assertThat(rig.plan(rig.export().replaceAll("(?m)^--.*\\n", "")).units()).isEmpty();
  }

  @Test
  void theDefaultPoolIsOnlyEverAltered() {
    assertThat(rig.export()).isEmpty();
    String weighted = "resource_pools: {default: {resource_weight: 30}}";
    GeneratedMigration migration = rig.generate(weighted);
    rig.run(migration.up());
    assertThat(rig.export()).contains("ALTER RESOURCE POOL `default` SET (RESOURCE_WEIGHT = 30);");
    assertThat(rig.plan("CREATE TOPIC t; " + rig.export()).units()).hasSize(1);
    rig.run(migration.down());
    assertThat(rig.export()).isEmpty();
    assertThatThrownBy(() -> rig.load("resource_pools: {default: {concurrent_query_limit: 1}}"))
        .hasMessageContaining("unlimited");
    assertThatThrownBy(() -> rig.load("resource_pools: {p: {queue_size: 1}}"))
        .hasMessageContaining("queue_size needs");
    assertThatThrownBy(() -> rig.load("resource_pools: {p: {schema: app}}"))
        .hasMessageContaining("takes no schema");
  }

  @Test
  void classifiersTradeRanks() {
    rig.apply(POOL + RANKS.formatted(1, 2));
    GeneratedMigration swap = rig.generate(POOL + RANKS.formatted(2, 1));
    assertThat(swap.up())
        .containsExactly(
            "DROP RESOURCE POOL CLASSIFIER `etl`;",
            "DROP RESOURCE POOL CLASSIFIER `rest`;",
            "CREATE RESOURCE POOL CLASSIFIER `etl` WITH (RESOURCE_POOL = 'a.batch', RANK = 2, MEMBER_NAME = 'etl');",
            "CREATE RESOURCE POOL CLASSIFIER `rest` WITH (RESOURCE_POOL = 'default', RANK = 1);");
    rig.run(swap.up());
    rig.run(swap.down());
    assertThat(rig.steps(POOL + RANKS.formatted(2, 3)))
        .containsExactly(
            "DROP RESOURCE POOL CLASSIFIER etl",
            "ALTER RESOURCE POOL CLASSIFIER rest",
            "CREATE RESOURCE POOL CLASSIFIER etl");
    assertThatThrownBy(
            () -> rig.plan("resource_pool_classifiers: {third: {resource_pool: default, rank: 3}}"))
        .hasMessageContainingAll("rest", "third", "rank 3");
  }

  @Test
  void aPoolComesLateAndAClassifierLast() {
    String schema =
        POOL
            + RANKS.formatted(1, 2).replaceAll("  rest.*\n", "")
            + """
            tables: {t: {columns: {id: {type: Int64, primary: true}}}}
            topics: {events: {}}
            views: {v: {body: SELECT id FROM t}}
            """;
    GeneratedMigration migration = rig.generate(schema);
    assertThat(Rig.heads(String.join("\n", migration.up())))
        .containsExactly(
            "CREATE TABLE t",
            "CREATE TOPIC events",
            "CREATE VIEW v",
            "CREATE RESOURCE POOL a.batch",
            "CREATE RESOURCE POOL CLASSIFIER etl");
    assertThat(Rig.heads(String.join("\n", migration.down())))
        .endsWith(
            "DROP TOPIC events",
            "DROP TABLE t",
            "DROP RESOURCE POOL CLASSIFIER etl",
            "DROP RESOURCE POOL a.batch");
  }

  @Test
  void aRunOfOneDirectoryManagesThePoolsToo() {
    rig.execute(DatabasePlan.of(rig.session, rig.load(POOL), List.of("app"), false).units());
    assertThat(rig.plan(POOL).units()).isEmpty();
  }

  @Test
  void aRenderRefusesAClassifierWithoutItsPool() {
    assertThatThrownBy(() -> Rig.render(rig.target(), rig.load(RANKS.formatted(1, 2))))
        .hasMessageContainingAll("etl", "a.batch", "not declared");
  }

  @Test
  void aReadOutwaitsARouteToAPoolThatIsGone() {
    var refusals = new AtomicInteger(2);
    var lost = new Failure(StatusCode.NOT_FOUND, "Failed to resolve pool id gone");
    rig.sandbox
        .controls()
        .interfere(request ->
            request.toString().contains(".sys/resource_pools") && refusals.getAndDecrement() > 0
                ? new Fault.Refuse(lost)
                : Fault.NONE);
    rig.apply(POOL);
    assertThat(refusals).hasValueLessThan(0);
  }
}
