package ptahydb.plugin.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.kernel.source.Json;
import ptahydb.wire.Description;
import ptahydb.wire.Engine;
import ptahydb.wire.GuardReplayRequest;
import ptahydb.wire.ReplayScope;
import ptahydb.wire.ReplayVerdict;

class ReplayGuardTest {
  private static final Map<String, String> RECORDED_SCOPES =
      Map.of(
          "database", "database: '/local'",
          "session", "database: '/local' session: true",
          "databases", "databases: true",
          "server", "server: true",
          "provisioned", "server: true provisioned: true");

  private static final ReplayGuardRpc TRUSTING =
      new ReplayGuardRpc(
          new Negotiated(
              Description.newBuilder()
                  .addEngines(Engine.newBuilder().addFeatures("database.dev-replay-trust"))
                  .build()));

  /** Who may run it: anyone, the server's owner, a trusted text, either of them, or nobody. */
  private static final String CASES =
      """
      anyone | CREATE TABLE `./a/..b/t` (`rename` Int32, transfer Utf8, PRIMARY KEY (transfer))
      anyone | UPSERT INTO t SELECT * FROM `/local/other` -- ; DROP TABLE `/local/t`
      anyone | SELECT '; DROP TABLE `/x`', @@; DROP TABLE `/x`@@ /* ; DROP TABLE `/x` */
      anyone | $f = ($x) -> { $y = $x; RETURN $y; }; DELETE FROM t WHERE $f(id) = 1
      anyone | CREATE VIEW v WITH (security_invoker = TRUE) AS DO BEGIN $a = 1; SELECT $a; END DO
      anyone | COMMENT ON COLUMN `a/t`.c IS 'x'; COMMENT ON INDEX i ON t IS NULL; COMMENT ON VIEW v IS ''
      anyone | CREATE SECRET `a/s` WITH (value = $PTAH_SECRET_A); BATCH DELETE FROM t; ANALYZE t (a, b), u
      either | drop /* t */ table `a/../../t`
      either | DROP TABLE `\\x2e\\x2e/t`
      either | DROP TABLE `\\057local/t`
      either | DROP TABLE `\\u002flocal/t`
      either | DROP TABLE `..`
      either | DROP TABLE t, `/local/t`
      either | SELECT 1; DROP TABLE `/local/t`
      either | SELECT 1 -- x\rDROP\r; DROP TABLE `/local/t`
      either | SELECT 'a\\\\'; DROP TABLE `/local/t` -- '
      either | SELECT 1 /* /* */; DROP TABLE `/local/t` -- */
      either | ANALYZE t (a), `/local/t`
      either | INSERT OR REVERT INTO `/local/t` (id) VALUES (1)
      either | BATCH DELETE FROM `/local/t`
      either | UPDATE yt:cluster.t SET a = 1
      either | $t = 't'; UPDATE $t SET a = 1
      either | ALTER TABLE t ADD COLUMN a Int32, rename to `../t`
      either | CREATE TABLE t (a Int32, PRIMARY KEY (a)) TABLESTORE `/local/store`
      either | ALTER SEQUENCE `t/_serial_column_id` RESTART
      either | COMMENT ON TABLE `/local/t` IS 'x'
      either | COMMENT ON COLUMN `../t`.c IS 'x'
      either | COMMENT ON INDEX i ON `/local/t` IS 'x'
      either | DROP COORDINATION NODE `../../ptah_locks`
      either | DEFINE SUBQUERY $s() AS DELETE FROM `/local/t`; END DEFINE
      either | DEFINE SUBQUERY $s() AS SELECT 1; DELETE FROM `/local/t` END DEFINE
      either | CREATE VIEW v AS DO BEGIN DELETE FROM `/local/t`; SELECT 1; END DO
      either | DEFINE ACTION $a() AS SELECT 1; END DEFINE
      either | DO BEGIN SELECT 1; END DO
      either | EVALUATE IF true DO BEGIN SELECT 1; END DO ELSE DO BEGIN SELECT 2; END DO
      either | SELECT `evaluate_code`(QuoteCode(1))
      either | PRAGMA Library('a.sql')
      either | ALTER GROUP g ADD USER u
      either | GRANT ALL ON t TO u
      owner | PRAGMA `table_Path_\\x70refix`('/local')
      owner | PRAGMA /**/ ydb . TablePathPrefix = ''
      owner | DO BEGIN PRAGMA TablePathPrefix('/local'); END DO
      owner | DEFINE SUBQUERY $s() AS USE other; SELECT 1; END DEFINE
      owner | DROP TABLE "t"
      owner | INSERT INTO $ t (id) VALUES (1)
      owner | INSERT INTO @t (id) VALUES (1)
      owner | DROP TABLE `\\x2`
      owner | EXPLAIN DROP TABLE t
      owner | END; SELECT 1
      owner | UPSERT OBJECT s (TYPE SECRET) WITH value = 'v'
      owner | ALTER RESOURCE POOL default SET (QUEUE_SIZE = 0)
      owner | ALTER DATABASE `/local` OWNER TO u
      owner | CREATE TABLESTORE s (a Int32, PRIMARY KEY (a))
      trusted | DO BEGIN CREATE EXTERNAL TABLE e (a Int32) WITH (DATA_SOURCE = 's'); END DO
      trusted | CREATE STREAMING QUERY q AS DO BEGIN INSERT INTO a SELECT * FROM b; END DO
      trusted | DROP TRANSFER t
      trusted | PROCESS t USING EXTERNAL FUNCTION('cloud', 'f')
      nobody | --!ansi_lexer\\nSELECT 1
      nobody | SELECT 'never closed
      nobody | SELECT 1 /* never closed
      nobody | DEFINE SUBQUERY $s() AS SELECT 1
      nobody | SELECT 1\u00a0FROM t
      """;

  private static GuardReplayRequest request(String scope, String statement) {
    return GuardReplayRequest.newBuilder()
        .setEngine("ydb")
        .setScope(Served.parse(scope, ReplayScope.class))
        .addStatements(statement)
        .build();
  }

  private static ReplayVerdict verdict(String scope, String statement) {
    return TRUSTING.guard(request(scope, statement)).getVerdicts(0);
  }

  @Test
  void everyRecordedStatementGetsPtahsVerdictInEveryScope() throws IOException {
    List<String> lines = Files.readAllLines(Recordings.shared("recorded/replay-guard.jsonl"));
    assertThat(lines).isNotEmpty();
    for (String line : lines) {
      Object recorded = Recordings.plain(Json.read(line.getBytes(UTF_8)));
      String input = (String) Recordings.at(recorded, "input");
      RECORDED_SCOPES.forEach((name, scope) -> {
        ReplayVerdict verdict = Served.PROVIDER.guardReplay(request(scope, input)).getVerdicts(0);
        assertThat(verdict.getRefused() ? "refused" : "accepted")
            .as("%s in scope %s", input, name)
            .isEqualTo(Recordings.at(recorded, "expect", name));
      });
    }
  }

  static Stream<Arguments> cases() {
    return Stream.of(CASES.split("\n"))
        .map(line -> line.split(" \\| ", 2))
        .map(row -> Arguments.of(row[0], row[1].replace("\\n", "\n")));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void onlyThoseWhoMayRunAStatementPass(String who, String statement) {
    assertThat(
            Stream.of("", "server: true", "trusted_sql: true")
                .map(scope -> !verdict(scope, statement).getRefused()))
        .containsExactly(
            who.equals("anyone"),
            List.of("anyone", "either", "owner").contains(who),
            List.of("anyone", "either", "trusted").contains(who));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE USER u PASSWORD 'hunter2'",
        "'hunter2'",
        "DROP TABLE 'hunter2'.t",
        "SELECT 'hunter2"
      })
  void aRefusalQuotesNoValue(String statement) {
    assertThat(verdict("", statement).getOperation()).isNotBlank().doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"provisioned: true", "server: true databases: true", "trusted_sql: true"})
  void aScopeThatPtahCannotGrantIsRefused(String scope) {
    assertThatThrownBy(() -> Served.PROVIDER.guardReplay(request(scope, "SELECT 1")))
        .hasMessageContaining("INVALID_ARGUMENT");
  }
}
