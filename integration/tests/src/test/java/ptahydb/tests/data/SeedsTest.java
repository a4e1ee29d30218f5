package ptahydb.tests.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ptahydb.sandbox.fault.Fault;
import ptahydb.tests.harness.Host;
import ptahydb.tests.harness.Outcome;
import ptahydb.tests.migrations.Bench;
import ptahydb.tests.migrations.Calls;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReservedObject;
import ptahydb.wire.SeedLedger;
import ptahydb.wire.SeedLedgerEntry;
import ptahydb.wire.SeedResult;
import ptahydb.wire.SourcePosition;

/** The seed service, and the commands seed and db verify. */
class SeedsTest {
  private static final String LEDGER =
      """
      CREATE TABLE schema_seeds (applied_at Timestamp NOT NULL, seed_path Utf8 NOT NULL,
        env Utf8 NOT NULL, checksum Utf8 NOT NULL, PRIMARY KEY (seed_path))
      """;

  @AutoClose private final Bench bench = new Bench();
  @AutoClose private final Calls calls = new Calls(bench);
  @TempDir private Path files;

  @BeforeEach
  void createTable() {
    calls.apply(Bench.table("t"));
  }

  @Test
  void theCommandRunsEachFileOfItsEnvironmentOnceAndNoPlanDropsTheLedger() throws IOException {
    write(
        "seeds/10_count.dev.sql",
        "\uFEFF--!syntax_v1\r\n$by = 5;\r\nUPDATE t SET n = n + $by -- once");
    write("seeds/base/2_rows.all.sql", "INSERT INTO t (id, n) VALUES (1, 0);");
    write("seeds/3_nothing.all.sql", "-- To do.\n");
    write("seeds/4_other.test.sql", "DELETE FROM t;");

    assertThat(seed("--protected-table", "T").err()).contains("protected table t");
    assertThat(seed().out()).contains("Applied seeds: 3");
    assertThat(seed().out()).contains("Applied seeds: 0", "Skipped seeds: 3");
    assertThat(seed("--force").err()).contains("base/2_rows.all.sql: KEY_CONFLICT");
    assertThat(calls.rows("SELECT n FROM t")).containsExactly("5");
    assertThat(seed("--force", "--idempotent").status()).isZero();
    assertThat(calls.rows("SELECT n FROM t")).containsExactly("10");

    Path schema = write("schema.yql", Bench.table("other") + ";");
    assertThat(
            run("schema", "apply", "--auto-approve", "--schema-file", schema.toString())
                .statements())
        .filteredOn(statement -> statement.startsWith("DROP"))
        .containsExactly("DROP TABLE `t`;");
    assertThat(calls.rows("SELECT seed_path, env FROM schema_seeds"))
        .containsExactly(
            "10_count.dev.sql|dev", "3_nothing.all.sql|dev", "base/2_rows.all.sql|dev");
    assertThat(calls.inspect().getReservedObjectsList())
        .anyMatch(reserved -> reserved.getPurpose() == ReservedObject.Purpose.SEEDS);
  }

  @Test
  void aFileThatCannotRunInATransactionIsRefusedAtItsStatement() {
    bench.requests.clear();
    for (String unfit :
        List.of(
            "DROP TABLE t",
            "BATCH DELETE FROM t",
            "COMMIT",
            "DO BEGIN DROP TABLE t; END DO",
            "DELIMITER //",
            "-- atlas:delimiter //")) {
      SeedResult result = apply(calls, "DELETE FROM t; -- é\n  " + unfit);

      assertThat(result.getOutcome()).as(unfit).isEqualTo(SeedResult.Outcome.REFUSED);
      assertThat(result.getPosition())
          .isEqualTo(
              Calls.parse(
                  "byte_offset: 23 line: 2 column: 3", SourcePosition.getDefaultInstance()));
    }
    assertThat(apply(calls, "--!ansi_lexer\nDELETE FROM t").getReason()).contains("setting");
    assertThat(bench.requests).isEmpty();
  }

  @Test
  void aFileThatFailsLeavesNeitherRowsNorAnEntry() {
    calls.apply("INSERT INTO t (id) VALUES (2)");
    String first = "INSERT INTO t (id) VALUES (1); ";

    assertThat(apply(calls, first + "INSERT INTO t (id) VALUES (2)").getOutcome())
        .isEqualTo(SeedResult.Outcome.KEY_CONFLICT);
    SeedResult failed = apply(calls, first + "INSERT INTO t (id) VALUES ('canary')");
    assertThat(failed.getOutcome()).isEqualTo(SeedResult.Outcome.NOT_APPLIED);
    assertThat(failed.getReason()).doesNotContain("canary");
    assertThat(calls.rows("SELECT id FROM t")).containsExactly("2");
    assertThat(ledger(calls).getEntriesList()).isEmpty();
  }

  @Test
  void anAbortedFileRunsFiveTimesAndALostCommitOnce() {
    bench.onQuery("UPSERT INTO `/local/schema_seeds`", () -> Fault.parse("refuse:ABORTED"));
    assertThat(apply(calls, "DELETE FROM t").getOutcome())
        .isEqualTo(SeedResult.Outcome.NOT_APPLIED);
    assertThat(bench.sent("DELETE FROM t")).isEqualTo(5);

    bench.onQuery("UPSERT INTO `/local/schema_seeds`", Fault.DropAfter::new);
    assertThat(apply(calls, "UPDATE t SET n = 1").getOutcome())
        .isEqualTo(SeedResult.Outcome.UNKNOWN);
    assertThat(bench.sent("UPDATE t")).isOne();
  }

  @Test
  void ofTwoRunsThatReadTheSameLedgerOnlyOneAppliesAFile() {
    calls.apply("INSERT INTO t (id, n) VALUES (1, 0)");
    try (var other = new Calls(bench)) {
      assertThat(Stream.of(calls, other).map(SeedsTest::ledger)).noneMatch(SeedLedger::getExists);

      assertThat(
              Stream.of(calls, other).map(it -> apply(it, "UPDATE t SET n = n + 1").getOutcome()))
          .containsExactly(SeedResult.Outcome.APPLIED, SeedResult.Outcome.NOT_APPLIED);
    }
    assertThat(calls.rows("SELECT n FROM t")).containsExactly("1");
  }

  @Test
  void aLedgerOfTheFormerEngineIsContinuedAndAnotherTableNeverAdopted() {
    calls.apply(LEDGER);
    calls.apply(
        "INSERT INTO schema_seeds (seed_path, env, checksum, applied_at) VALUES ('old'u, 'dev'u, '%s'u, Timestamp('1970-01-01T00:00:07.000002Z'))"
            .formatted("a".repeat(64)));
    apply(calls, "DELETE FROM t");

    assertThat(ledger(calls).getEntriesList())
        .hasSize(2)
        .contains(
            Calls.parse(
                "path: 'old' env: 'dev' checksum: '%s' applied_at_seconds: 7 applied_at_nanos: 2000"
                    .formatted("a".repeat(64)),
                SeedLedgerEntry.getDefaultInstance()));

    calls.apply("ALTER TABLE schema_seeds ADD COLUMN mine Int32");
    assertThat(apply(calls, "UPDATE t SET n = 1").getOutcome())
        .isEqualTo(SeedResult.Outcome.REFUSED);
    assertThatThrownBy(() -> ledger(calls)).hasMessageContaining("\"mine\"");
    assertThat(bench.sent("UPDATE t")).isZero();
  }

  @Test
  void aRealmHasItsOwnLedgerAndNeitherASeedNorACheckLeavesIt() {
    try (var realm = new Calls(bench.sandbox.url() + "&dev_realm=r1")) {
      realm.apply(Bench.table("t"));

      assertThat(apply(realm, "INSERT INTO t (id) VALUES (1)").getOutcome())
          .isEqualTo(SeedResult.Outcome.APPLIED);
      assertThat(apply(realm, "DELETE FROM t;\nINSERT INTO `/local/t` (id) VALUES (2)"))
          .matches(it ->
              it.getOutcome() == SeedResult.Outcome.REFUSED && it.getPosition().getLine() == 2);
      assertThat(
              realm.run("SELECT * FROM `/local/t`", "access: READ_ONLY max_rows: 1").getRefusal())
          .contains("outside");
      assertThat(realm.rows("SELECT id FROM t")).containsExactly("1");
      assertThat(ledger(realm).getEntriesCount()).isOne();
    }
    assertThat(calls.rows("SELECT id FROM t")).isEmpty();
    assertThat(ledger(calls).getExists()).isFalse();
  }

  @Test
  void verifyRunsEveryCheckAndChangesNothing() throws IOException {
    calls.apply("INSERT INTO t (id) VALUES (1), (2), (3)");
    String check = "-- +ptah check name=\"%s\" assert=\"%s\"\n";
    Path good = write("checks/1.sql", check.formatted("filled", "SELECT COUNT(*) = 3 FROM t"));
    write(
        "checks/2.sql",
        check.formatted("counted", "SELECT COUNT(n) = 3 FROM t")
            + check.formatted("writes", "DELETE FROM t")
            + check.formatted("many", "SELECT id FROM t").repeat(17));

    assertThat(run("db", "verify", "--checks", good.toString()).status()).isZero();
    Outcome all = run("db", "verify", "--checks", files.resolve("checks").toString());
    assertThat(all.status()).isNotZero();
    assertThat(all.out())
        .contains("counted does not hold", "exactly one SELECT")
        .contains("Verdict: errored (1 verified, 1 failed, 18 errored of 20)")
        .doesNotContain("results open");
    assertThat(calls.rows("SELECT id FROM t")).hasSize(3);
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(files.resolve(name).getParent());
    return Files.writeString(files.resolve(name), text);
  }

  private Outcome seed(String... flags) {
    return run(
        Stream.concat(
                Stream.of("seed", "--env", "dev", "--seeds-dir", files.resolve("seeds").toString()),
                Stream.of(flags))
            .toArray(String[]::new));
  }

  private Outcome run(String... command) {
    return Host.runWorkbench(
        Stream.concat(Stream.of(command), Stream.of("--db-url", bench.sandbox.url())).toList());
  }

  private static SeedResult apply(Calls calls, String text) {
    return calls.call(
        ProviderGrpc.getApplySeedMethod(),
        "SESSION ID seed {path: 'a' filename: 'a' checksum: '%s' text: %s}"
            .formatted("c".repeat(64), Calls.quoted(text)));
  }

  private static SeedLedger ledger(Calls calls) {
    return calls.call(ProviderGrpc.getReadSeedLedgerMethod(), "SESSION max_entries: 10");
  }
}
