package ptahydb.tests.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import ptahydb.tests.tables.Rig;
import ptahydb.workbench.reverse.GeneratedMigration;

/** Grants and principals that change in one plan with objects of every kind. */
class GrantsOnEveryKindTest {
  private static final String SOURCES = "EnableExternalDataSources";
  private static final String POOLS = "EnableResourcePools";

  /** The number changes what can change in place, and the directory jobs holds only the query. */
  private static final String SCHEMA =
      """
      CREATE TABLE `d/t` (id Uint64 NOT NULL, m Utf8, PRIMARY KEY (id));
      CREATE TOPIC `d/src` WITH (retention_period = Interval('PT%1$dH')); CREATE TOPIC `d/dst`;
      CREATE COORDINATION NODE n WITH (self_check_period = Interval('PT%1$dS'));
      CREATE SECRET `k/s` WITH (value = $PTAH_SECRET_S);
      CREATE EXTERNAL DATA SOURCE `x/b` WITH (SOURCE_TYPE='ObjectStorage', LOCATION='https://h/%1$d', AUTH_METHOD='NONE');
      CREATE EXTERNAL TABLE `x/e` (a Int64) WITH (DATA_SOURCE='x/b', LOCATION='p/', FORMAT='json_each_row');
      CREATE RESOURCE POOL p WITH (CONCURRENT_QUERY_LIMIT=%1$d);
      CREATE RESOURCE POOL CLASSIFIER c WITH (RESOURCE_POOL='p', MEMBER_NAME='g', RANK=%1$d);
      CREATE STREAMING QUERY `jobs/q` WITH (RUN=TRUE, RESOURCE_POOL=p) AS DO BEGIN INSERT INTO `d/dst` SELECT * FROM `d/src`; END DO;
      CREATE TRANSFER `d/tr` FROM `d/dst` TO `d/t` USING ($m) -> { return [<| id: $m._offset |>]; };
      CREATE ASYNC REPLICATION r FOR `/local/d/t` AS `rep/t` WITH (CONNECTION_STRING = 'grpc://localhost:2136/?database=/local');
      CREATE GROUP g;
      CREATE USER u;
      %3$s;
      GRANT %2$s ON `d/t`, `d/src`, n, `k/s`, `x/b`, `x/e`, `.metadata/workload_manager/pools/p`, `jobs/q`, `d/tr`, r, d, jobs TO g;
      """;

  private static final List<String> STAGES =
      List.of(
          SCHEMA.formatted(1, "USE", "ALTER GROUP g ADD USER u"),
          SCHEMA.formatted(2, "MANAGE", "CREATE USER w"),
          "CREATE GROUP g; CREATE USER u; CREATE USER y; ALTER GROUP g ADD USER u;");

  /** Without CREATE OR REPLACE, the source and its table are dropped and made again. */
  @Test
  void eachStageAppliesAndConverges() {
    try (var rig = new Rig(Rig.NEWEST, SOURCES, POOLS)) {
      rig.environment.put("PTAH_SECRET_S", "value");
      rig.apply(STAGES.getFirst());
      assertThat(rig.export())
          .containsSubsequence("CREATE STREAMING QUERY", "ON `jobs` TO", "ON `jobs/q` TO");
      STAGES.stream().skip(1).forEach(rig::apply);

      assertThat(rig.read().common().getGrantsList())
          .as("a pool that is left out stays, with its grants")
          .filteredOn(grant -> grant.getRole().equals("g"))
          .map(grant -> grant.getTarget().getKind())
          .containsExactly("resource pool");
      assertThatThrownBy(
              () -> rig.plan("grants: {a: {role: g, privileges: [USE], on_topic: d.typo}}"))
          .hasMessageContainingAll("d/typo", "does not exist");
    }
  }

  @Test
  void eachStageGoesUpAndDownAsFiles() {
    try (var rig =
        new Rig(Rig.NEWEST, SOURCES, POOLS, "EnableReplaceIfExistsForExternalEntities")) {
      List.of("PTAH_SECRET_S", "PTAH_SECRET_K_S")
          .forEach(name -> rig.environment.put(name, "value"));
      String before = "{}";
      for (String stage : STAGES) {
        GeneratedMigration files = rig.generate(stage);
        rig.run(files.up());
        assertThat(rig.plan(stage).preview()).isEmpty();
        rig.run(files.down());
        assertThat(rig.plan(before).preview()).as("after %s", files.down()).isEmpty();
        rig.run(files.up());
        before = stage;
      }
    }
  }
}
