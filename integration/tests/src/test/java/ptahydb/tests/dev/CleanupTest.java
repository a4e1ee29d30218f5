package ptahydb.tests.dev;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.tests.dev.Site.apply;
import static ptahydb.tests.dev.Site.contents;
import static ptahydb.tests.dev.Site.table;

import java.io.IOException;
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
  @AutoClose private final Site site = new Site("EnableExternalDataSources");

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
