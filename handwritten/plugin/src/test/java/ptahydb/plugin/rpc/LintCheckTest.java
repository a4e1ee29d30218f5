package ptahydb.plugin.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.plugin.rpc.Lints.down;
import static ptahydb.plugin.rpc.Lints.places;
import static ptahydb.plugin.rpc.Lints.request;
import static ptahydb.plugin.rpc.Lints.up;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.generated.ReleaseLine;
import ptahydb.kernel.Refusal;
import ptahydb.wire.LintFinding;
import ptahydb.wire.LintSource;

/** The edges of the rules, and what history each file is checked against. */
class LintCheckTest {
  private static final String SCHEMA =
      """
      CREATE TABLE t (id Uint64, a Utf8, b Utf8, n SmallSerial, v String, PRIMARY KEY (id),
        INDEX by_a GLOBAL ON (a));
      CREATE TABLE `app/t` (id Uint64, n BigSerial, PRIMARY KEY (id));
      CREATE TABLE facts (ts Timestamp NOT NULL, n Int32, PRIMARY KEY (ts)) WITH (STORE = COLUMN);
      CREATE VIEW recent AS SELECT * FROM `app/t`;
      """;
  private static final String DROP_A = "ALTER TABLE t DROP COLUMN a";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          YD102       | DEFINE ACTION $a() AS DROP TABLE x; DELETE FROM t WHERE id = 1; END DEFINE; DO $a()
          -           | DEFINE ACTION $a() AS DROP TABLE x; DELETE FROM t; END DEFINE
          YD103       | ALTER TABLE t ADD COLUMN c Utf8 (FAMILY default, NOT NULL)
          YD104       | ALTER TABLE t DROP a
          YD104       | ALTER TABLE t RENAME INDEX by_a TO other; ALTER TABLE t RENAME TO u; ALTER TABLE u DROP a
          YD104       | CREATE TABLE IF NOT EXISTS t (id Uint64, PRIMARY KEY (id)); ALTER TABLE t DROP a
          -           | DROP TABLE t; ALTER TABLE t DROP a
          YD107       | ALTER SEQUENCE IF EXISTS `/local/t/_serial_column_n` START 5
          -           | ALTER SEQUENCE `/local/app/t/_serial_column_n` START 5
          -           | ALTER SEQUENCE `/local/not_t/_serial_column_n` START 5
          YD107 YD107 YD108 | ALTER SEQUENCE `/local/t/_serial_column_n` RESTART; ALTER SEQUENCE `/local/t/_serial_column_n` START 5
          -           | DROP ASYNC REPLICATION IF EXISTS r CASCADE
          -           | $codecs = 'raw'; CREATE TOPIC e WITH (supported_codecs = $codecs)
          YD116       | CREATE TRANSFER tr FROM a TO b USING ($m) -> { RETURN [1, 2]; } WITH (user = 'u', password = 'p')
          YD116       | ALTER ASYNC REPLICATION r SET (USER = 'u'), SET (PASSWORD = 'p')
          -           | ALTER TRANSFER tr SET (PASSWORD_SECRET_PATH = 'PASSWORD')
          YD140       | CREATE SECRET s WITH (value = ('in clear'))
          YD140       | CREATE SECRET s WITH (value = $PTAH_SECRET_A + 'tail')
          -           | PRAGMA TablePathPrefix('/db/x'); COMMENT ON COLUMN t.b IS 'x'; ALTER TABLE t DROP b
          YD160       | ALTER STREAMING QUERY q SET (FORCE = TRUE) AS DO BEGIN INSERT INTO a SELECT * FROM b; END DO
          -           | CREATE OR REPLACE STREAMING QUERY IF NOT EXISTS q AS DO BEGIN INSERT INTO a SELECT * FROM b; END DO
          -           | ALTER STREAMING QUERY q SET (RUN = FALSE); DROP STREAMING QUERY q
          YD205       | PRAGMA TablePathPrefix = '/1/2/3/4/5/6/7/8/9/0/1/2/3/4/5/6/7/8/9/0/1/2/3/4/5/6/7/8/9/0/1'; ALTER TABLE t RENAME TO `a/b`
          -           | PRAGMA TablePathPrefix = '/1/2/3/4/5/6/7/8/9/0/1/2/3/4/5/6/7/8/9/0/1/2/3/4/5/6/7/8/9/0/1'; CREATE TOPIC a
          YD210       | create table k (id serial8, primary key (id))
          YD210       | CREATE TABLE k (d Date32 NOT NULL, PRIMARY KEY (d))
          -           | CREATE TABLE k (d Interval, e Date, PRIMARY KEY (d, e))
          -           | CREATE TABLE k (d Date NOT NULL, PRIMARY KEY (d)) PARTITION BY HASH (d)
          YD211       | ALTER TABLE t SET (AUTO_PARTITIONING_BY_LOAD = ENABLED)
          -           | ALTER TABLE t SET (AUTO_PARTITIONING_BY_LOAD = ENABLED); ALTER TABLE t SET (AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 4)
          -           | ALTER TABLE t ALTER INDEX by_a SET (AUTO_PARTITIONING_BY_LOAD = ENABLED)
          -           | ALTER TABLE t SET (AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 1)
          YD212       | DELETE FROM t
          YD212       | UPDATE t SET a = b, v = 'where'
          -           | UPDATE t SET a = b, b = 'x'
          -           | UPDATE t SET a = (SELECT 'x'); UPDATE t SET a = $rows; UPDATE t SET a = 'x' RETURNING id
          -           | UPDATE t ON SELECT 1 AS id; DELETE FROM t ON SELECT 1 AS id; DELETE FROM t WHERE id > 0
          -           | DELETE FROM facts; BATCH DELETE FROM t
          YD213       | CREATE TABLE "k" (id Uint64, PRIMARY KEY (id))
          YD213       | ALTER TABLE t ADD COLUMN "order" Int32
          YD213       | UPSERT INTO t (id, "a") VALUES (1, "a")
          YD213       | UPDATE t SET "a" = 'x' WHERE id = 1
          YD213       | UPSERT INTO u SELECT id, "a" FROM t
          YD213       | SELECT * FROM t JOIN "u" ON t.id = u.id
          YD213       | DELETE FROM t WHERE id > 0 AND "a" IS NULL
          -           | UPSERT INTO t (id, a) VALUES (1, "a"); UPDATE t SET b = "a" WHERE a = "b" OR "a" = b
          -           | SELECT "a" AS kind, "other" FROM t WHERE a IS DISTINCT FROM "b" AND "other" = 'x'
          -           | UPSERT INTO u (SELECT 1 AS id, "a token" AS a, "b", 2 AS n)
          YD213       | UPSERT INTO u (SELECT id, a FROM "t")
          -           | GRANT "ydb.generic.read" ON t TO reader; CREATE USER u PASSWORD "p"
          -           | PRAGMA TablePathPrefix = '/db'; ALTER SEQUENCE `x/_serial_column_n` START 5
          """)
  void reports(String codes, String sql) {
    assertThat(Lints.findings(request(up(1, SCHEMA), up(2, sql))))
        .extracting(LintFinding::getCode)
        .containsExactly(codes.equals("-") ? new String[0] : codes.split(" ", -1));
  }

  @Test
  void vectorRulesFollowTheCapabilities() {
    LintSource file =
        up(
            1,
            """
            CREATE TABLE t (id Uint64, v String, PRIMARY KEY (id),
              INDEX i GLOBAL USING vector_kmeans_tree ON (v) WITH (vector_type = "bit"));
            INSERT OR ABORT INTO t (id) VALUES (1);
            ALTER TABLE t DROP INDEX i;
            DELETE FROM t WHERE id = 1;
            """);

    assertThat(places(request(ReleaseLine.YDB_25_1, file))).isEqualTo("YD130@0.0");
    assertThat(places(request(ReleaseLine.YDB_25_2, file))).isEqualTo("YD130@0.0 YD131@0.1");
    assertThat(places(request(ReleaseLine.YDB_26_1, file))).isEmpty();
    assertThat(places(request(file).clearCapabilities())).isEmpty();
  }

  @Test
  void anUpFileFollowsTheLowerVersionsAndADownFileItsOwn() {
    String dropIndex = "ALTER TABLE t DROP INDEX by_a";

    assertThat(
            places(
                request(
                    up(3, DROP_A),
                    down(1, DROP_A + ";" + dropIndex),
                    up(2, dropIndex),
                    up(2, DROP_A),
                    down(2, DROP_A),
                    up(1, SCHEMA))))
        .isEqualTo("YD104@1.0 YD104@3.0");
  }

  @Test
  void aFileWithoutAPlaceNeitherReadsNorWritesTheHistory() {
    LintSource repeatable =
        up(2, DROP_A + "; DROP TABLE t").toBuilder().setRepeatable(true).build();

    assertThat(places(request(up(1, SCHEMA), repeatable, up(0, DROP_A), up(3, DROP_A))))
        .isEqualTo("YD104@3.0");
  }

  @Test
  void aRebuildMayRenameATableThatAViewReads() {
    String rebuild =
        """
        CREATE TABLE fresh (id Utf8, n Int64, PRIMARY KEY (id));
        INSERT INTO fresh SELECT CAST(id AS Utf8) AS id, n FROM `app/t`;
        ALTER TABLE `app/t` RENAME TO old; ALTER TABLE fresh RENAME TO `app/t`; DROP TABLE old;
        """;
    var inUp = request(up(1, SCHEMA), up(2, rebuild));

    assertThat(places(inUp)).isEmpty();
    assertThat(places(inUp.setCompatibility("atlas"))).isEqualTo("YD106@1.2");
    assertThat(places(request(up(1, SCHEMA), down(1, rebuild)))).isEqualTo("YD106@1.2");
  }

  @Test
  void aStatementCutShortOrMissingAWordIsStillRead() {
    String statements =
        """
        CREATE TABLE IF NOT EXISTS k ( a Serial NOT NULL DEFAULT 1 FAMILY f , PRIMARY KEY ( a ) , INDEX i GLOBAL ON ( a ) COVER ( b ) ) WITH ( TTL = Interval ( 'P1D' ) ON a , PARTITION_AT_KEYS = ( 1 ) )
        ALTER TABLE t ADD INDEX i GLOBAL UNIQUE ON ( a ) , DROP COLUMN a , RENAME INDEX by_a TO j , ALTER COLUMN b SET FAMILY f , RESET ( TTL ) , RENAME TO u
        ALTER TOPIC e ADD CONSUMER c WITH ( supported_codecs = 'x' ) , ALTER CONSUMER c RESET ( important )
        ALTER SEQUENCE `/local/t/_serial_column_n` RESTART WITH 1
        INSERT INTO k ( a ) SELECT DISTINCT "a" FROM t JOIN ANY u WHERE "b" != 1
        UPDATE t SET a = 1 , b = a
        COMMENT ON COLUMN t . a IS NULL
        PRAGMA TablePathPrefix ( '/db' )
        CREATE SECRET s WITH ( value = 'x' )
        DROP ASYNC REPLICATION r
        """;
    List<String> damaged = new ArrayList<>();
    for (String statement : statements.lines().toList()) {
      List<String> words = List.of(statement.split(" ", -1));
      for (int i = 1; i < words.size(); i++) {
        String start = String.join(" ", words.subList(0, i));
        damaged.add(start);
        damaged.add(start + " " + String.join(" ", words.subList(i + 1, words.size())));
      }
    }

    assertThat(places(request(up(1, SCHEMA), up(2, String.join(";", damaged) + "; ANALYZE t"))))
        .endsWith("YD122@1." + damaged.size());
  }

  @Test
  void onlyTheEnabledRulesRun() {
    var request = request(up(1, "ANALYZE t; DROP USER u")).clearCodes().addCodes("YD111");

    assertThat(places(request)).isEqualTo("YD111@0.1");
    assertThatThrownBy(() -> places(request.addCodes("YD112")))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("no lint rule \"YD112\"");
  }

  @Test
  void aStatementThatNoSplitGaveIsRefused() {
    var request = request(up(1, "SELECT 1"));
    request.getFilesBuilder(0).getStatementsBuilder(0).setSql("SELECT 1; DROP USER 'secret");

    assertThatThrownBy(() -> places(request))
        .hasMessage("\"1.sql\", line 1: this is not one statement of a YQL split");
  }
}
