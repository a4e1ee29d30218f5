package ptahydb.engine.source.yql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.kernel.Refusal;

class NodeStatementTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          CREATE COORDINATION NODE `a/n`;                                      | CREATE | a/n
          PRAGMA TablePathPrefix('/db/a'); $x = 1; drop coordination /**/ node n | DROP | /db/a/n
          PRAGMA TablePathPrefix = 'a'; DROP COORDINATION NODE `/db/n`; $x = 1 | DROP   | /db/n
          """)
  void readsTheVerbAndThePath(String query, NodeStatement.Verb verb, String path) {
    assertThat(NodeStatement.in(query).orElseThrow())
        .extracting(NodeStatement::verb, NodeStatement::path)
        .containsExactly(verb, path);
  }

  @Test
  void anAlterStatesOnlyWhatItNames() {
    var settings =
        NodeStatement.in("ALTER COORDINATION NODE n SET (self_check_period = Interval('PT10S'))")
            .orElseThrow()
            .settings();

    assertThat(settings.selfCheckPeriod()).hasValue(Duration.ofSeconds(10));
    assertThat(settings.sessionGracePeriod()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "SELECT 'DROP COORDINATION NODE n'", "--!ansi_lexer\nSELECT 'unclosed"})
  void leavesOtherTextToTheServer(String query) {
    assertThat(NodeStatement.in(query)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          DROP TABLE t; DROP COORDINATION NODE n                     | alone
          DROP COORDINATION NODE a; DROP COORDINATION NODE b         | alone
          DEFINE ACTION $a() AS DROP COORDINATION NODE n; END DEFINE | alone
          DROP COORDINATION NODE n; PRAGMA TablePathPrefix('a')      | before
          ALTER COORDINATION NODE n                                  | expected SET
          CREATE COORDINATION NODE n WITH (period = 1)               | "period"
          """)
  void refuses(String query, String cause) {
    assertThatThrownBy(() -> NodeStatement.in(query))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(cause);
  }
}
