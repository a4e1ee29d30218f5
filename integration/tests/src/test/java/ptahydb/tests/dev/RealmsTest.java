package ptahydb.tests.dev;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.tests.dev.Site.apply;
import static ptahydb.tests.dev.Site.execute;
import static ptahydb.tests.dev.Site.run;
import static ptahydb.tests.dev.Site.table;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import ptahydb.sandbox.fault.Fault;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.wire.DevDatabase;
import ptahydb.wire.DevDatabaseRefusal;
import ptahydb.wire.Execution;
import ptahydb.wire.ProvisionDevRequest;
import ptahydb.wire.StatementResult;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.Host;
import ptahydb.workbench.host.SessionLock;

class RealmsTest {
  /** The sandbox would carry out most of these on the database's own table. */
  private static final List<String> ESCAPES =
      List.of(
          "DROP TABLE `/local/t`",
          "DROP TABLE `../../t`",
          "DROP TABLE `\\x2flocal/t`",
          "DELETE FROM `a/../../../t`",
          "ALTER TABLE mine RENAME TO `/local/taken`",
          "PRAGMA TablePathPrefix('/local'); DROP TABLE t",
          "pragma /* */ `tablepathprefix` = '/local'; DROP TABLE t",
          "$t = '/local/t'; DELETE FROM $t",
          "DEFINE ACTION $a() AS DELETE FROM `/local/t`; END DEFINE; DO $a()",
          "DO BEGIN DELETE FROM `/local/t`; END DO",
          "SELECT 1 -- \n; DELETE /* FROM mine */ FROM `/local/t`",
          "SELECT '\\''; DELETE FROM `/local/t` -- '",
          "--!ansi_lexer\nSELECT 1",
          "CREATE COORDINATION NODE `/local/n`",
          "CREATE TOPIC `/local/ptah_dev/r1x/t`",
          "COMMENT ON TABLE `/local/t` IS 'x'",
          "GRANT ALL ON `/local/t` TO u",
          "CREATE USER u");

  @AutoClose private final Site site = new Site();

  RealmsTest() throws IOException {}

  private DevDatabase provision(Host host, String address) {
    return Site.provision(host, ProvisionDevRequest.newBuilder().setAddress(address));
  }

  @Test
  void aRealmIsAnEmptyDatabaseWithItsOwnObjectsRowsAndLocks() {
    apply(site.database, table("t"), "INSERT INTO t (id) VALUES (1), (2)");
    DatabaseSession realm = site.realm("r1");
    assertThat(realm.receipt().getDatabase()).isEqualTo("/local/ptah_dev/r1");
    assertThat(realm.inspect(List.of()).getTablesList()).isEmpty();

    try (SessionLock _ = site.database.lock("same", Optional.empty());
        SessionLock _ = realm.lock("same", Optional.empty())) {
      apply(
          realm,
          "\uFEFF--!syntax_v1\n" + table("t"),
          "INSERT INTO t (id) VALUES (7)",
          "CREATE TOPIC `a/events`",
          "CREATE COORDINATION NODE n");
    }

    assertThat(site.paths())
        .containsExactly(
            "ptah_dev",
            "ptah_dev/r1",
            "ptah_dev/r1/a",
            "ptah_dev/r1/a/events",
            "ptah_dev/r1/n",
            "ptah_dev/r1/ptah_locks",
            "ptah_dev/r1/t",
            "ptah_locks",
            "t");
    assertThat(run(realm, "SELECT id FROM t", true).getRowsCount()).isEqualTo(1);
    assertThat(run(site.database, "SELECT id FROM t", true).getRowsCount()).isEqualTo(2);
    assertThat(site.database.inspect(List.of()).getTablesCount()).isEqualTo(1);
  }

  @Test
  void aBatchWithAnEscapeIsRefusedWholeAndTheServerTakesNothing() {
    apply(site.database, table("t"), "INSERT INTO t (id) VALUES (1)");
    DatabaseSession realm = site.realm("r1");
    apply(realm, table("mine"));
    int before = site.position();
    for (String escape : ESCAPES) {
      Execution result = execute(realm, table("first"), escape);
      assertThat(result.getOutcome()).as(escape).isEqualTo(Execution.Outcome.NOT_STARTED);
      assertThat(result.getDiagnosticCode()).as(escape).isEqualTo("ydb.realm-escape");
      assertThat(run(realm, escape, false).getOutcome())
          .as(escape)
          .isEqualTo(StatementResult.Outcome.REFUSED);
    }
    assertThat(site.writesSince(before)).isEmpty();
  }

  @Test
  void trustLetsATextOutButNeverMovesThePrefix() {
    DatabaseSession realm = site.open(site.sandbox.url() + "&dev_realm=r1", true);
    apply(realm, table("/local/outside"), table("inside"));
    assertThat(
            execute(realm, "PRAGMA TablePathPrefix('/local'); " + table("t")).getDiagnosticCode())
        .isEqualTo("ydb.realm-escape");
    assertThat(site.paths())
        .containsExactly("outside", "ptah_dev", "ptah_dev/r1", "ptah_dev/r1/inside");
  }

  @Test
  void aPositionIsCountedInTheTextAsWritten() {
    String text = "\n\nINSERT INTO missing (id) VALUES (1)";
    assertThat(execute(site.realm("r1"), text).getMessage())
        .contains("line 3")
        .isEqualTo(execute(site.database, text).getMessage());
  }

  @Test
  void aReleaseRemovesTheRealmAndTheLastOneItsParent() {
    apply(site.database, table("t"));
    DevDatabase first = provision(site.host, site.sandbox.url() + "&dev%5Frealm=mine");
    DevDatabase second = provision(site.host, site.sandbox.url());
    assertThat(first.getUrl())
        .startsWith(site.sandbox.url())
        .matches("[^&]*&dev_realm=[0-9a-f]{16}");
    DatabaseSession realm = site.open(first.getUrl(), false);
    try (SessionLock _ = realm.lock("any", Optional.empty())) {
      apply(realm, table("a/b/t"), table(".hidden/t"), table("ptah_dev/t"));
    }

    Site.release(site.host, first);
    Site.release(site.host, first);
    assertThat(site.paths())
        .containsExactly("ptah_dev", "ptah_dev/" + second.getUrl().replaceAll(".*=", ""), "t");
    Site.release(site.host, second);
    assertThat(site.paths()).containsExactly("t");
  }

  @Test
  void aReleaseThatFailedCanBeRepeated() {
    DevDatabase database = provision(site.host, site.sandbox.url());
    apply(site.open(database.getUrl(), false), table("t"));
    site.controls.interfere(request ->
        request.query().contains("DROP") ? Fault.parse("refuse:BAD_REQUEST") : Fault.NONE);
    assertThatThrownBy(() -> Site.release(site.host, database))
        .hasMessageContainingAll("is not removed", "table \"t\"");
    site.controls.interfere(_ -> Fault.NONE);
    Site.release(site.host, database);
    assertThat(site.paths()).isEmpty();
  }

  @Test
  void aRealmThatCannotBeMadeIsRefusedWithItsCause() {
    assertThat(provision(site.host, site.sandbox.url() + "&dev_realm=No").getRefusal())
        .returns(DevDatabaseRefusal.Kind.UNSUPPORTED, DevDatabaseRefusal::getKind)
        .matches(refusal -> refusal.getReason().contains("dev_realm"));

    site.controls.interfere(request ->
        request.name().contains("MakeDirectory") ? Fault.parse("refuse:UNAUTHORIZED") : Fault.NONE);
    assertThat(provision(site.host, site.sandbox.url()).getRefusal().getReason())
        .contains("ydb.granular.create_directory");
    assertThatThrownBy(() -> site.realm("r1"))
        .hasMessageContaining("ydb.granular.create_directory");
    assertThat(site.paths()).isEmpty();

    site.controls.interfere(_ -> Fault.NONE);
    apply(site.database, table("ptah_dev/r2"));
    assertThatThrownBy(() -> site.realm("r2")).hasMessageContaining("not a directory");
  }

  @Test
  void aProviderThatIsShutDownRemovesItsRealms() {
    try (var provider = new RunningProvider()) {
      DevDatabase database = provision(provider.host(), site.sandbox.url());
      apply(DatabaseSession.open(provider.host(), database.getUrl()), table("a/t"));
      // A signal, unlike Ptah's Shutdown, is followed by no kill that a busy machine could meet.
      provider.handle().destroy();
      provider.handle().onExit().join();
    }
    assertThat(site.paths()).isEmpty();
  }
}
