package ptahydb.engine.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryKindTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          -- nothing                                                    | EMPTY
          $a = 1                                                        | DATA
          DELETE FROM t; SELECT 1                                       | DATA
          DEFINE ACTION $a() AS DROP TABLE t; END DEFINE; DELETE FROM t | DATA
          DEFINE ACTION $a() AS DROP TABLE t; END DEFINE; $b = $a; DO $b() | DATA_UNLESS_CALLED
          ANALYZE t                                                     | ANALYZE
          PRAGMA TablePathPrefix = '/a'; DROP TABLE t; $a = 1           | SCHEME
          CREATE STREAMING QUERY q AS DO BEGIN INSERT INTO a SELECT * FROM b; END DO | SCHEME
          DROP TABLE t; DROP TABLE u                                    | STEPWISE
          DO BEGIN DROP TABLE t; END DO                                 | STEPWISE
          BATCH DELETE FROM t                                           | STEPWISE
          DELETE FROM t; COMMIT                                         | STEPWISE
          """)
  void kinds(String yql, QueryKind kind) {
    assertThat(QueryKind.of(yql)).isEqualTo(kind);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          ALTER TABLE `a/t` ADD INDEX i GLOBAL ON (a, b)                       | a/t:i
          PRAGMA TablePathPrefix('/db/a'); ALTER TABLE t ADD COLUMN n Int32 DEFAULT 1 | /db/a/t:
          ALTER TABLE t ADD COLUMN n Int32                                     |
          ALTER TABLE t ADD INDEX i GLOBAL ON (a), DROP COLUMN b               |
          $t = 't'; ALTER TABLE $t ADD INDEX i GLOBAL ON (a)                   |
          DROP TABLE t                                                         |
          """)
  void builds(String yql, String expected) {
    assertThat(BuildStatement.in(yql).map(build -> build.table() + ":" + build.index()))
        .isEqualTo(Optional.ofNullable(expected));
  }
}
