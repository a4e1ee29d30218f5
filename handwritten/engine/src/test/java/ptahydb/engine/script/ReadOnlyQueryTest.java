package ptahydb.engine.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.kernel.Refusal;

class ReadOnlyQueryTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT 1u, 0xffUL, 1.5e-3f, 'DROP', `delete`;                           | ~~
          SELECT a, b FROM `d/t` AS x, u JOIN ANY v ON x.a = v.a, w ORDER BY a, b | d/t u v w
          SELECT a FROM t WHERE a IN (SELECT a FROM u) GROUP BY a, b LIMIT 1, 2   | t u
          SELECT a FROM ((SELECT a, b FROM t)) AS s, u UNION ALL SELECT a, b FROM v | t u v
          SELECT * FROM (VALUES (1), (2)) AS v (a), `from`                        | from
          SELECT count_if(a > Date('2026-01-02')) OVER (ORDER BY (b)) FROM t      | t
          SELECT CAST(a AS Decimal(22, 9)) FROM t WHERE NOT (a IN (1) OR (b))     | t
          SELECT a IS NOT DISTINCT FROM b, c FROM t VIEW by_a                     | t
          SELECT * FROM t AS limit, u window, v JOIN w ON w.select = 1, x         | t u v w x
          SELECT batch, t.export, commit FROM backup AS t                         | backup
          SELECT {1: a}, CAST(s AS Struct<a: Int32, b: Utf8>) FROM t              | t
          SELECT ListMap(l, ($x) -> { RETURN ($x + 1); }) FROM t, u               | t u
          SELECT JSON_VALUE(j, '$.a' PASSING (1) AS n DEFAULT (0) ON EMPTY) FROM t | t
          SELECT EVERY(a), AGGREGATE_BY(a, AggregationFactory('sum')), COVAR_POP(a, b) FROM t | t
          SELECT ListTopDesc(l, 1), StructUnion(a, b), Nothing(OptionalType(TypeOf(a))) FROM t | t
          """)
  void namesEverySource(String yql, String sources) {
    assertThat(String.join(" ", ReadOnlyQuery.sources(yql))).isEqualTo(sources);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          -- canary                                     | one SELECT
          DELETE FROM canary                            | one SELECT
          SELECT 1; SELECT canary                       | one SELECT
          PRAGMA TablePathPrefix = '/canary'; SELECT 1  | one SELECT
          SELECT canary INTO RESULT r                   | keyword
          SELECT * FROM (PROCESS canary)                | subquery
          SELECT String::Canary('a')                    | colon
          SELECT * FROM cluster:canary                  | subquery
          SELECT * FROM t, service:cluster.canary       | subquery
          SELECT `Yql`::Canary                          | colon
          SELECT { 1; } ; DELETE FROM canary            | one SELECT
          SELECT ($x) -> { $canary = 1; RETURN 1 }      | semicolon
          SELECT 1uFROM canary                          | number
          SELECT File_Content('canary')                 | function
          SELECT `secureparam`('canary')                | function
          SELECT EvaluateExpr(canary)                   | function
          SELECT PgCall('canary')                       | function
          SELECT OfALaterRelease(canary)                | function
          SELECT CAST(a AS Udf(canary, 1))              | function
          SELECT 1 AS from FROM canary                  | backticks
          SELECT * FROM t AS join JOIN canary ON true   | backticks
          SELECT * FROM $canary                         | subquery
          SELECT * FROM t, source.canary                | subquery
          SELECT * FROM t JOIN CONCAT(canary)           | subquery
          SELECT * FROM (canary)                        | subquery
          SELECT * FROM                                 | subquery
          """)
  void refusesWhatItCannotProve(String yql, String cause) {
    assertThatThrownBy(() -> ReadOnlyQuery.sources(yql))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("anary");
  }

  @Test
  void aViewReadsUnderItsOwnPrefix() {
    assertThat(
            ReadOnlyQuery.sourcesOfView(
                "PRAGMA TablePathPrefix('/db/a'); SELECT * FROM t, `/db/u`"))
        .containsExactly("/db/a/t", "/db/u");
  }
}
