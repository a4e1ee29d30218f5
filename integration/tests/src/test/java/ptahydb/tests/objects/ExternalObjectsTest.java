package ptahydb.tests.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import ptahydb.tests.tables.Rig;
import ptahydb.workbench.cli.DatabasePlan;

class ExternalObjectsTest {

  private static final String SOURCES = "EnableExternalDataSources";
  private static final String REPLACE = "EnableReplaceIfExistsForExternalEntities";
  private static final String SECRET =
      "secrets: {key: {schema: ext, value_env: PTAH_SECRET_KEY}}\n";
  private static final String BUCKET =
      "external_data_sources: {bucket: {schema: ext, source_type: ObjectStorage, location: %s, auth_method: NONE}}\n";
  private static final String EVENTS =
      """
      external_tables:
        events:
          schema: app
          data_source: /local/ext/bucket
          location: 2026/
          columns: [{name: id, type: int64, not_null: true}, {name: amount, type: "Decimal(22, 9)"}]
          options: {format: csv_with_names, CSV_DELIMITER: " ", partitioned_by: '[ "id" ]', projection.enabled: true}
      """;
  private static final String TIERED =
      """
      tables:
        metrics:
          columns: {at: {type: Timestamp, primary: true}}
          column_store:
            ttl: {column: at, tiers: [{interval: P%dD, external_source: /local/ext/bucket}]}
      """;
  private static final String WAREHOUSE =
      """
      external_data_sources:
        warehouse:
          source_type: PostgreSQL
          auth_method: BASIC
          options: {LOGIN: reader, PASSWORD_SECRET_PATH: ext/key}
      """;

  @Test
  void aTableComesAfterItsSourceAndGoesBeforeIt() {
    try (var rig = new Rig(Rig.OLDEST, SOURCES)) {
      assertThat(rig.apply(EVENTS + BUCKET.formatted("a")))
          .containsSubsequence(
              """
              CREATE EXTERNAL DATA SOURCE `ext/bucket` WITH (
                  SOURCE_TYPE = 'ObjectStorage',
                  LOCATION = 'a',
                  AUTH_METHOD = 'NONE'
              );\
              """,
              """
              CREATE EXTERNAL TABLE `app/events` (
                  `id` Int64 NOT NULL,
                  `amount` Decimal(22,9)
              ) WITH (
                  DATA_SOURCE = 'ext/bucket',
                  LOCATION = '2026/',
                  CSV_DELIMITER = ' ',
                  FORMAT = 'csv_with_names',
                  PARTITIONED_BY = '[ "id" ]',
                  `projection.enabled` = 'true'
              );\
              """);
      assertThatThrownBy(() -> rig.plan(EVENTS + "external_data_sources: {}"))
          .hasMessageContainingAll("app/events", "ext/bucket", "drops");
      assertThatThrownBy(
              () -> DatabasePlan.of(rig.session, rig.load("tables: {}"), List.of("ext"), false))
          .hasMessageContainingAll("app/events", "ext/bucket", "drops");
      assertThat(rig.steps("tables: {}"))
          .containsExactly(
              "DROP EXTERNAL TABLE app/events", "DROP EXTERNAL DATA SOURCE ext/bucket");
    }
  }

  @Test
  void aSourceThatIsMadeAnewTakesItsTablesAlongAndAllKeepTheirGrants() {
    try (var rig = new Rig(Rig.NEWEST, SOURCES)) {
      rig.apply(EVENTS + BUCKET.formatted("a"));
      assertThat(rig.steps(EVENTS + BUCKET.formatted("c")))
          .containsExactly(
              "DROP EXTERNAL TABLE app/events",
              "DROP EXTERNAL DATA SOURCE ext/bucket",
              "CREATE EXTERNAL DATA SOURCE ext/bucket",
              "CREATE EXTERNAL TABLE app/events");
      rig.operator.grant("ext/bucket", "reader@builtin", "ydb.generic.read");
      rig.operator.grant("app/events", "writer@builtin", "ydb.generic.use");
      String moved = EVENTS + BUCKET.formatted("b");
      assertThatThrownBy(() -> rig.generate(moved)).hasMessageContaining("grants");
      assertThatThrownBy(() -> DatabasePlan.of(rig.session, rig.load(moved), List.of("ext"), false))
          .hasMessageContainingAll("app/events", "select its directory");
      rig.apply(moved);
      assertThat(rig.operator.grants("ext/bucket"))
          .containsExactly("reader@builtin ydb.generic.read");
      assertThat(rig.operator.grants("app/events"))
          .containsExactly("writer@builtin ydb.generic.use");
    }
  }

  @Test
  void aReplacementDoesNotGiveBackWhatItsPlanRevokes() {
    String granted =
        BUCKET
            + "roles: {r: {group: true}}\ngrants: {g: {role: r, privileges: [%s], on_external_data_source: ext.bucket}}";
    try (var rig = new Rig(Rig.NEWEST, SOURCES)) {
      rig.apply(granted.formatted("a", "SELECT, USE"));
      rig.apply(granted.formatted("b", "USE"));
      assertThat(rig.operator.grants("ext/bucket")).containsExactly("r ydb.generic.use");
    }
  }

  @Test
  void aReplacementInPlaceLeavesTheTablesAlone() {
    try (var rig = new Rig(Rig.NEWEST, SOURCES, REPLACE)) {
      rig.apply(EVENTS + BUCKET.formatted("a"));
      assertThat(rig.steps(EVENTS + BUCKET.formatted("b")))
          .containsExactly("CREATE OR REPLACE EXTERNAL DATA SOURCE ext/bucket");
      assertThatThrownBy(
              () -> rig.plan(EVENTS + BUCKET.formatted("b").replace("ObjectStorage", "ClickHouse")))
          .hasMessageContainingAll("app/events", "ObjectStorage");
    }
  }

  @Test
  void aSourceIsNotDroppedFromUnderATableThatAppearedSinceThePlan() {
    try (var rig = new Rig(Rig.OLDEST, SOURCES)) {
      rig.apply(BUCKET.formatted("a"));
      DatabasePlan plan = rig.plan("tables: {}");
      rig.operator.run(
          "CREATE EXTERNAL TABLE late (id Int64) WITH (DATA_SOURCE = 'ext/bucket', LOCATION = 'x')");
      assertThatThrownBy(() -> rig.execute(plan.units()))
          .hasMessageContainingAll("NOT_STARTED", "external table \"late\" needs");

      // No listing enters this directory, so only the source's own list of readers shows the table.
      rig.operator.run("DROP EXTERNAL TABLE late");
      rig.operator.run(
          "CREATE EXTERNAL TABLE `.tmp/late` (id Int64) WITH (DATA_SOURCE = 'ext/bucket', LOCATION = 'x')");
      assertThatThrownBy(() -> rig.execute(plan.units()))
          .hasMessageContainingAll("NOT_STARTED", "still reads it");
    }
  }

  @Test
  void aSecretComesBeforeItsSourceAndOutlivesIt() {
    try (var rig = new Rig(Rig.NEWEST, SOURCES)) {
      rig.environment.put("PTAH_SECRET_KEY", "k");
      assertThat(rig.steps(WAREHOUSE + SECRET))
          .containsExactly("CREATE SECRET ext/key", "CREATE EXTERNAL DATA SOURCE warehouse");
      assertThatThrownBy(() -> rig.plan(WAREHOUSE + "secrets: {}"))
          .hasMessageContainingAll("warehouse", "ext/key", "drops");
      assertThatThrownBy(() -> rig.plan(WAREHOUSE.replace("ext/key", "/other/key") + SECRET))
          .hasMessageContaining("outside the database");
      assertThat(rig.steps((WAREHOUSE + SECRET).replace("key", "next")))
          .containsSubsequence("DROP EXTERNAL DATA SOURCE warehouse", "DROP SECRET ext/key")
          .containsSubsequence("CREATE SECRET ext/next", "CREATE EXTERNAL DATA SOURCE warehouse");
    }
    try (var rig = new Rig(Rig.OLDEST, SOURCES)) {
      assertThatThrownBy(() -> rig.plan(WAREHOUSE))
          .hasMessageContainingAll("PASSWORD_SECRET_PATH", "external_data_source_secret_paths");
    }
  }

  @Test
  void aTierFollowsItsSourceAndLetsGoOfIt() {
    try (var rig = new Rig(Rig.NEWEST, Rig.TIERING)) {
      rig.environment.put("PTAH_SECRET_KEY", "k");
      String signed =
          SECRET
              + BUCKET
                  .formatted("a")
                  .replace(
                      "NONE",
                      "SERVICE_ACCOUNT, options: {SERVICE_ACCOUNT_ID: x, SERVICE_ACCOUNT_SECRET_PATH: ext/key}");
      List<String> creation =
          List.of(
              "CREATE SECRET ext/key",
              "CREATE EXTERNAL DATA SOURCE ext/bucket",
              "CREATE TABLE metrics");
      assertThat(rig.steps(TIERED.formatted(7) + signed))
          .startsWith(creation.toArray(String[]::new));
      assertThat(Rig.heads(rig.export())).containsSubsequence(creation);
      for (String schema :
          List.of(
              TIERED.formatted(7) + BUCKET.formatted("b"),
              TIERED.formatted(8) + BUCKET.formatted("c"))) {
        assertThat(rig.apply(schema))
            .containsSubsequence(
                "RESET (TTL)",
                "DROP EXTERNAL DATA SOURCE",
                "CREATE EXTERNAL DATA SOURCE",
                "SET (TTL");
      }
      assertThatThrownBy(() -> rig.plan(TIERED.formatted(8)))
          .hasMessageContainingAll("metrics", "ext/bucket", "drops");
      assertThatThrownBy(() ->
              rig.plan(TIERED.formatted(8).replace("metrics", "next") + BUCKET.formatted("d")))
          .hasMessageContainingAll("next", "apply the removals first");
      assertThat(rig.steps("tables: {}"))
          .containsExactly("DROP TABLE metrics", "DROP EXTERNAL DATA SOURCE ext/bucket");
    }
  }

  @Test
  void aDeclarationThatYdbWouldChangeOrRefuseIsRefusedByName() {
    var offline = Rig.offline("26.2");
    Map.of(
            "CREATE EXTERNAL TABLE t (id Int64 DEFAULT 1) WITH (DATA_SOURCE = 's', LOCATION = 'l');",
            "DEFAULT",
            "CREATE EXTERNAL TABLE t (id Int64, PRIMARY KEY (id)) WITH (DATA_SOURCE = 's', LOCATION = 'l');",
            "PRIMARY",
            "CREATE EXTERNAL TABLE t (id Int64) WITH (DATA_SOURCE = 's');",
            "location",
            EVENTS.replace("'[ \"id\" ]'", "id"),
            "PARTITIONED_BY",
            EVENTS.replace("format:", "location:"),
            "LOCATION",
            WAREHOUSE.replace("LOGIN", "REFERENCES"),
            "REFERENCES",
            WAREHOUSE.replace("ext/key", "../key"),
            "PASSWORD_SECRET_PATH")
        .forEach((source, cause) ->
            assertThatThrownBy(() -> Rig.load(offline, source), source)
                .hasMessageContaining(cause));
  }
}
