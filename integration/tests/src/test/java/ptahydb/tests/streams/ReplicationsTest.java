package ptahydb.tests.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.fault.Fault;
import ptahydb.tests.tables.Rig;
import ptahydb.wire.Unit;
import ptahydb.workbench.database.Inspection;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;

/** Async replications of the sandbox's own tables, beside the plan's other changes. */
class ReplicationsTest {
  private static final String ID = "columns: {id: {type: Int64, primary: true}}";
  private static final String HERE = "connection_string: 'grpc://localhost:2136?database=/local'";
  private static final String ACCOUNTS = "accounts: {" + ID + "}";
  private static final String REPLICA = "copy: {schema: replica, " + ID + "}";
  private static final String MIRROR = mirror("mirror", "accounts", "replica/copy", HERE);

  private final Rig rig = new Rig();

  @AfterEach
  void close() {
    rig.close();
  }

  private static String mirror(String name, String source, String target, String settings) {
    return "%s: {items: [{source: %s, target: %s}], %s}".formatted(name, source, target, settings);
  }

  private static String schema(String tables, String replications) {
    return "tables: {%s}\nasync_replications: {%s}\n".formatted(tables, replications);
  }

  private void refused(String schema, String... words) {
    assertThatThrownBy(() -> rig.plan(schema)).as(schema).hasMessageContainingAll(words);
  }

  @Test
  void itsReplicaAndItsStreamAreLeftAloneAndGoWithIt() {
    assertThat(rig.apply(schema(ACCOUNTS, MIRROR)))
        .containsSubsequence(
            "CREATE TABLE `accounts`",
            "CREATE ASYNC REPLICATION `mirror` FOR `accounts` AS `replica/copy`");
    assertThat(rig.operator.tables()).containsExactly("accounts", "replica/copy");
    assertThat(rig.export()).doesNotContain("CHANGEFEED", "CREATE TABLE `replica/copy`");
    assertThat(
            rig.apply(
                schema(
                    "accounts: {changefeeds: {own: {mode: UPDATES, format: JSON}}, " + ID + "}",
                    MIRROR)))
        .doesNotContain("DROP");

    refused(schema("", MIRROR), "accounts", "does not drop that replication");
    refused(schema(ACCOUNTS + ", " + REPLICA, MIRROR), "replica/copy", "in the way");
    refused(schema(ACCOUNTS + ", " + REPLICA, ""), "replica/copy", "fail over");
    refused(
        schema(ACCOUNTS, MIRROR + ", " + mirror("second", "accounts", "replica", HERE)),
        "second",
        "a target of");
    refused(
        schema(ACCOUNTS, MIRROR + ", " + mirror("second", "other", "accounts", HERE)),
        "second",
        "stands where");
    refused(schema(ACCOUNTS, mirror("mirror", "accounts", "elsewhere", HERE)), "items", "CASCADE");
    refused(
        schema(
            ACCOUNTS,
            mirror("mirror", "accounts", "replica/copy", HERE + ", consistency_level: global")),
        "consistency_level");
    assertThatThrownBy(() -> rig.rebuild(schema(ACCOUNTS.replace("Int64", "Utf8"), MIRROR)))
        .hasMessageContaining("an async replication reads it");

    assertThat(rig.apply(schema(ACCOUNTS, MIRROR.replace("mirror", "renamed"))))
        .containsSubsequence(
            "DROP ASYNC REPLICATION `mirror` CASCADE", "CREATE ASYNC REPLICATION `renamed`");
    assertThat(rig.apply(schema("", ""))).containsSubsequence("CASCADE", "DROP TABLE `accounts`");
    assertThat(rig.operator.tables()).isEmpty();
  }

  @Test
  void aDirectoryComparesByTheTablesItReplicates() {
    String tables = "a: {schema: app, %s}, b: {schema: app/sub, %s}".formatted(ID, ID);
    rig.apply(
        schema(
            tables, mirror("mirror", "/local/app", "copy", HERE + ", consistency_level: GLOBAL")));
    assertThat(rig.operator.tables()).contains("copy/a", "copy/sub/b");
    assertThat(
            rig.plan(
                    schema(
                        tables,
                        mirror(
                            "mirror",
                            "app",
                            "copy",
                            HERE + ", consistency_level: global, commit_interval: PT10S")))
                .preview())
        .isEmpty();
    assertThat(rig.plan(rig.export()).preview()).isEmpty();
    refused(
        schema(
            tables, mirror("mirror", "app/sub", "copy/sub", HERE + ", consistency_level: global")),
        "items");
  }

  @Test
  void aConnectionChangesOnlyWhilePausedAndTheWayBackKeepsACredential() {
    rig.environment.put("PTAH_SECRET_TOKEN", "t");
    rig.apply(schema(ACCOUNTS, MIRROR));
    String signedIn =
        schema(
            ACCOUNTS,
            MIRROR.replace("2136?", "2137/?").replace("items", "token_secret_name: token, items"));
    refused(signedIn, "mirror", "PAUSED");
    rig.operator.run("ALTER ASYNC REPLICATION mirror SET (STATE = 'PAUSED')");
    assertThat(String.join("\n", rig.generate(signedIn).down()))
        .contains(
            "cannot take back the change of token_secret_name",
            "SET (CONNECTION_STRING = 'grpc://localhost:2136/?database=/local');");
    assertThat(rig.apply(signedIn))
        .contains(
            "SET (CONNECTION_STRING = 'grpc://localhost:2137/?database=/local', TOKEN_SECRET_NAME = 'token');");
    refused(schema(ACCOUNTS, MIRROR), "no statement takes one away");

    String byPath =
        signedIn.replace("token_secret_name: token", "user: me, password_secret_path: keys/token");
    assertThat(rig.apply(byPath + "secrets: {token: {schema: keys, value_env: PTAH_SECRET_TOKEN}}"))
        .containsSubsequence(
            "CREATE SECRET", "SET (USER = 'me', PASSWORD_SECRET_PATH = 'keys/token')");
    refused(byPath, "mirror", "keys/token", "which the plan drops");
  }

  @Test
  void aFailoverKeepsTheTablesEvenAgainstAPlanMadeBeforeIt() {
    rig.apply(schema(ACCOUNTS, MIRROR));
    List<Unit> cascade = rig.plan(schema(ACCOUNTS, "")).units();
    rig.operator.run(
        "ALTER ASYNC REPLICATION mirror SET (STATE = 'DONE', FAILOVER_MODE = 'FORCE')");
    assertThatThrownBy(() -> rig.execute(cascade)).hasMessageContaining("plan again");
    refused(schema(ACCOUNTS, MIRROR), "replica/copy", "failed over");

    String kept = schema(ACCOUNTS + ", " + REPLICA, "");
    assertThat(String.join("\n", rig.generate(kept).down()))
        .contains("not created again")
        .doesNotContain("CREATE ASYNC");
    assertThat(rig.apply(kept)).contains("DROP ASYNC REPLICATION `mirror`;");
    rig.operator.run("INSERT INTO `replica/copy` (id) VALUES (1)");
  }

  @Test
  void aReplicaThatNothingWritesIsNamedAndStays() {
    rig.apply(schema(ACCOUNTS, MIRROR));
    assertThat(Inspection.read(rig.session, List.of("replica")).unread()).isEmpty();
    rig.operator.run("DROP ASYNC REPLICATION mirror");
    assertThat(rig.plan(schema(ACCOUNTS, "")).preview()).isEmpty();
    refused(schema(ACCOUNTS + ", " + REPLICA, ""), "no replication writes");
    assertThatThrownBy(() -> rig.apply(schema(ACCOUNTS, MIRROR))).hasMessageContaining("is taken");
  }

  @Test
  void aViewOverANewReplicaWaitsForIt() {
    var absences = new AtomicInteger(3);
    rig.sandbox
        .controls()
        .interfere(request -> {
          boolean early = absences.get() > 0 && request.query().contains("CREATE VIEW");
          boolean hidden =
              request.method().equals("DescribeTable")
                  && request.message().toString().contains("replica/copy")
                  && absences.getAndDecrement() > 0;
          return early || hidden
              ? new Fault.Refuse(new Failure(StatusCode.SCHEME_ERROR, "Path does not exist"))
              : Fault.NONE;
        });
    rig.apply(
        schema(ACCOUNTS, MIRROR) + "views: {recent: {body: 'SELECT id FROM `replica/copy`'}}");
    assertThat(absences).hasNegativeValue();
  }

  @Test
  void aViewOverAReplicaThatMustWaitForAColumnsDropIsRefused() {
    rig.apply(schema(ACCOUNTS.replace("columns: {", "columns: {old: {type: Utf8}, "), ""));
    refused(
        schema(ACCOUNTS, MIRROR) + "views: {recent: {body: 'SELECT id FROM `replica/copy`'}}",
        "recent",
        "apply the drop first");
    assertThat(rig.apply(schema(ACCOUNTS, MIRROR)))
        .containsSubsequence("DROP COLUMN", "CREATE ASYNC REPLICATION");
  }

  @Test
  void oneThatFoundNoTableIsKeptAsDeclared() {
    String unreachable = schema("", MIRROR.replace("/local", "/prod"));
    rig.apply(unreachable);
    assertThat(String.join("\n", rig.generate(schema("", "")).down()))
        .contains("resolved none of its tables");
  }

  @Test
  void theOldestLineRefusesASecretPathAndATransferByName() {
    var oldest = Rig.offline(Rig.OLDEST);
    assertThatThrownBy(() ->
            Rig.render(
                oldest,
                Rig.load(
                    oldest,
                    schema(ACCOUNTS, MIRROR.replace("items", "token_secret_path: key, items")))))
        .hasMessageContainingAll("mirror", "replication_secret_paths");
    try (var old = new Rig(Rig.OLDEST)) {
      old.apply(schema(ACCOUNTS, MIRROR));
      assertThatThrownBy(() ->
              old.plan("transfers: {ingest: {source: none, target: none, using: '($m) -> ([])'}}"))
          .hasMessageContainingAll("ingest", "transfers", "EnableTopicTransfer");
    }
  }
}
