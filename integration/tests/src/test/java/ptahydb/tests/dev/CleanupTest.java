package ptahydb.tests.dev;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.tests.dev.Site.apply;
import static ptahydb.tests.dev.Site.contents;
import static ptahydb.tests.dev.Site.table;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import ptahydb.sandbox.fault.Fault;
import ptahydb.wire.CleanDevRequest;
import ptahydb.wire.DevCleanup;
import ptahydb.wire.DevDatabase;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ProvisionDevRequest;
import ptahydb.workbench.host.DatabaseSession;
import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;

class CleanupTest {
  @AutoClose
  private final Site site = new Site("EnableExternalDataSources", "EnableTieringInColumnShard");

  CleanupTest() throws IOException {}

  private DevCleanup clean(DatabaseSession session, String... schemas) {
    return site.host.call(
        ProviderGrpc.getCleanDevDatabaseMethod(),
        CleanDevRequest.newBuilder()
            .setSessionId(session.id())
            .setRequestId("r")
            .addAllSchemas(List.of(schemas))
            .build());
  }

  @Test
  void itRemovesWhatItListsAndLeavesTheLocksTheRealmsAndTheServersOwn() {
    DatabaseSession realm = site.realm("r1");
    apply(realm, table("t"), table("ptah_dev/t"));
    realm.lock("any", Optional.empty()).close();
    site.database.lock("any", Optional.empty()).close();
    apply(
        site.database,
        table("b/c/t"),
        table("we\\`ird"),
        table(".own/t"),
        "CREATE TOPIC a",
        "CREATE COORDINATION NODE `b/ptah_locks`");

    assertThat(contents(site.database))
        .containsExactly(
            "topic \"a\"",
            "table \"t\" in schema \"b/c\"",
            "directory \"c\" in schema \"b\"",
            "coordination node \"ptah_locks\" in schema \"b\"",
            "directory \"b\"",
            "table \"we`ird\"");
    assertThat(clean(realm).getOutcome()).isEqualTo(DevCleanup.Outcome.CLEANED);
    assertThat(contents(site.database)).hasSize(6);
    apply(realm, table("kept"));
    assertThat(clean(site.database).getOutcome()).isEqualTo(DevCleanup.Outcome.CLEANED);

    assertThat(site.paths())
        .containsExactly(
            "ptah_dev", "ptah_dev/r1", "ptah_dev/r1/kept", "ptah_dev/r1/ptah_locks", "ptah_locks");
    assertThat(site.controls.paths()).contains("/local/.own/t");
  }

  @Test
  void everyKindGoesBeforeWhatItUsesAndAReplicaElsewhereStays() {
    apply(
        site.database,
        "CREATE SECRET `s/a_secret` WITH (value = 'v')",
        table("s/b_table"),
        "ALTER TABLE `s/b_table` ADD CHANGEFEED feed WITH (FORMAT = 'JSON', MODE = 'UPDATES')",
        "CREATE TOPIC `s/c_in`",
        "CREATE TOPIC `s/d_out`",
        "CREATE VIEW `s/e_view` WITH (security_invoker = TRUE) AS SELECT id FROM `s/b_table`",
        """
        CREATE EXTERNAL DATA SOURCE `s/f_source` WITH (SOURCE_TYPE = 'ObjectStorage',
          LOCATION = 'https://bucket.invalid/b', AUTH_METHOD = 'AWS', AWS_REGION = 'r',
          AWS_ACCESS_KEY_ID_SECRET_PATH = 's/a_secret', AWS_SECRET_ACCESS_KEY_SECRET_PATH = 's/a_secret')\
        """,
        """
        CREATE TABLE `s/g_tiered` (due Timestamp NOT NULL, PRIMARY KEY (due)) WITH (STORE = COLUMN,
          TTL = Interval('P1D') TO EXTERNAL DATA SOURCE `/local/s/f_source` ON due)\
        """,
        """
        CREATE EXTERNAL TABLE `s/h_files` (id Int32)
          WITH (DATA_SOURCE = 's/f_source', LOCATION = 'f', FORMAT = 'json_each_row')\
        """,
        """
        CREATE ASYNC REPLICATION `s/i_mirror` FOR `s/b_table` AS `s/a_replica`, `s/b_table` AS elsewhere
          WITH (CONNECTION_STRING = 'grpc://127.0.0.1:%d/?database=/local')\
        """
            .formatted(site.sandbox.port()),
        "CREATE TRANSFER `s/j_transfer` FROM `s/c_in` TO `s/b_table` USING ($m) -> { RETURN []; }",
        "CREATE STREAMING QUERY `s/k_query` AS DO BEGIN INSERT INTO `s/d_out` SELECT * FROM `s/c_in` END DO");
    site.controls.elapse(Duration.ofMinutes(1));
    int before = site.position();

    assertThat(clean(site.database, "s"))
        .returns("", DevCleanup::getMessage)
        .returns(DevCleanup.Outcome.CLEANED, DevCleanup::getOutcome);

    assertThat(site.writesSince(before))
        .containsExactly(
            "DROP TRANSFER `/local/s/j_transfer`",
            "DROP STREAMING QUERY `/local/s/k_query`",
            "DROP ASYNC REPLICATION `/local/s/i_mirror`",
            "DROP TABLE `/local/s/g_tiered`",
            "DROP EXTERNAL TABLE `/local/s/h_files`",
            "DROP EXTERNAL DATA SOURCE `/local/s/f_source`",
            "DROP TABLE `/local/s/a_replica`",
            "DROP TABLE `/local/s/b_table`",
            "DROP TOPIC `/local/s/c_in`",
            "DROP TOPIC `/local/s/d_out`",
            "DROP VIEW `/local/s/e_view`",
            "DROP SECRET `/local/s/a_secret`");
    assertThat(site.paths()).containsExactly("elsewhere", "s");
  }

  @Test
  void namedSchemasAreEmptiedAndKeptAndNoneLeavesTheRoot() {
    apply(site.database, table("t"), table("a/t"), table("a/x/t"), table("a/b/c/t"), table("ab/t"));
    DatabaseSession realm = site.realm("r1");
    int before = site.position();
    for (String schema : List.of("..", "../..", "a/../..", "/local", ".sys", "a/")) {
      assertThatThrownBy(() -> clean(realm, schema), schema)
          .hasMessageContaining("INVALID_ARGUMENT");
    }
    assertThatThrownBy(() -> clean(site.database, "a", "ptah_dev/r1"))
        .hasMessageContaining("never cleaned");
    assertThat(site.writesSince(before)).isEmpty();

    assertThat(clean(site.database, "a/b/c", "a", "missing", "t").getOutcome())
        .isEqualTo(DevCleanup.Outcome.CLEANED);
    assertThat(site.paths())
        .containsExactly("a", "a/b", "a/b/c", "ab", "ab/t", "ptah_dev", "ptah_dev/r1", "t");
  }

  @Test
  void oneObjectThatCannotGoRefusesItWhole() {
    DevDatabase lease =
        Site.provision(site.host, ProvisionDevRequest.newBuilder().setAddress(site.sandbox.url()));
    DatabaseSession realm = site.open(lease.getUrl(), false);
    apply(realm, table("a"));
    site.controls.plant(realm.receipt().getDatabase() + "/z/store", Entry.Type.COLUMN_STORE);
    int before = site.position();

    DevCleanup result = clean(realm);

    assertThat(result.getOutcome()).isEqualTo(DevCleanup.Outcome.REFUSED);
    assertThat(result.getBlockingList())
        .extracting(object -> object.getObject().getKind() + " " + object.getObject().getName())
        .containsExactly("column store store");
    assertThatThrownBy(() -> Site.release(site.host, lease))
        .hasMessageContainingAll("nothing was dropped", "column store \"z/store\"");
    assertThat(site.writesSince(before)).isEmpty();
  }

  @Test
  void aDropInDoubtStopsItAndIsNotSentAgain() {
    apply(site.database, table("a"), table("b"), table("c"));
    site.controls.interfere(
        request -> request.query().contains("/local/b") ? Fault.parse("drop-after") : Fault.NONE);

    DevCleanup result = clean(site.database);

    assertThat(result.getOutcome()).isEqualTo(DevCleanup.Outcome.UNKNOWN);
    assertThat(result.getMessage()).contains("table \"b\"", "1 of 3");
    assertThat(site.paths()).containsExactly("c");
  }

  @Test
  void anObjectThatAppearsMeanwhileLeavesItUnconfirmed() {
    apply(site.database, table("a"));
    site.controls.interfere(request -> {
      if (request.query().startsWith("DROP")) {
        site.controls.plant("late", Entry.Type.SEQUENCE);
      }
      return Fault.NONE;
    });
    assertThat(clean(site.database))
        .returns(DevCleanup.Outcome.UNKNOWN, DevCleanup::getOutcome)
        .matches(result -> result.getMessage().contains("\"late\" appeared"));
  }
}
