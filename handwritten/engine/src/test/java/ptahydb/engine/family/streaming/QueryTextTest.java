package ptahydb.engine.family.streaming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.kernel.Refusal;

class QueryTextTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          INSERT INTO a (x, y) SELECT 'b', c FROM `d/e` AS e, f JOIN ANY g ON e.from = g.k ORDER BY h, i | a d/e f g
          UPSERT INTO a SELECT * FROM ydb.`remote/topic` WITH (FORMAT = 'raw', SCHEMA (b String))  | a ydb
          SELECT * FROM a; PRAGMA TablePathPrefix = '/local/p'; SELECT * FROM b JOIN `/local/c`    | a /local/p/b /local/c
          $p = 'dir/a'; $s = (SELECT * FROM $p); INSERT INTO b SELECT * FROM $s                    | dir/a b
          $l = ['a', 'b']; SELECT * FROM EACH($l) UNION ALL SELECT * FROM CONCAT(`c`, 'd')         | a b c d
          DEFINE SUBQUERY $s() AS SELECT * FROM a; END DEFINE; SELECT * FROM $s(), AS_TABLE($rows) | a
          SELECT x IS DISTINCT FROM y FROM (SELECT * FROM a), b; UPDATE c SET d = 1, e = 2         | a b c
          """)
  void findsWhatAQueryReadsAndWrites(String text, String paths) {
    assertThat(QueryPaths.of(text).unproven()).isEmpty();
    assertThat(String.join(" ", QueryPaths.of(text).paths())).isEqualTo(paths);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM $unknown",
        "$p = 'a' || 'b'; SELECT * FROM $p",
        "SELECT * FROM RANGE('dir')",
        "SELECT * FROM CONCAT($unknown)",
        "USE other; SELECT * FROM a",
        "PRAGMA TablePathPrefix = $unknown; SELECT * FROM a"
      })
  void saysWhenItCannotTell(String text) {
    assertThat(QueryPaths.of(text).unproven()).isPresent();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-- nothing",
        "DROP TABLE t",
        "SELECT 1; END DO; DROP TABLE t; DO BEGIN SELECT 1;",
        "SELECT 1; END DO ELSE DO BEGIN SELECT 2;",
        "SELECT 'open",
        "SELECT 1 /* open",
        "$f = () -> { RETURN 1;",
        "SELECT $PTAH_SECRET_KEY"
      })
  void refusesATextThatIsNoBodyOfDataStatements(String text) {
    assertThatThrownBy(() -> QueryBody.validate(text)).isInstanceOf(Refusal.class);
  }

  @Test
  void comparesTokensAndNotTheSpaceBetweenThem() {
    QueryBody.validate(
        "$f = ($x) -> { RETURN $x; }; DO BEGIN SELECT CASE WHEN TRUE THEN 1 ELSE 2 END END DO");
    assertThat(QueryBody.same("SELECT 'a b' -- c", " SELECT/**/'a b'")).isTrue();
    assertThat(QueryBody.same("SELECT 'a b'", "SELECT 'a  b'")).isFalse();
  }
}
