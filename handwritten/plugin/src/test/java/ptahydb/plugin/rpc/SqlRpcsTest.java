package ptahydb.plugin.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.kernel.Refusal;
import ptahydb.wire.AnalyzeSQLRequest;
import ptahydb.wire.Description;
import ptahydb.wire.Engine;
import ptahydb.wire.SQLAnalysis;
import ptahydb.wire.SQLStatement;
import ptahydb.wire.ScanSQLRequest;

class SqlRpcsTest {
  private final SqlRpcs rpcs =
      new SqlRpcs(
          new Negotiated(
              Description.newBuilder().addEngines(Engine.newBuilder().setId("ydb")).build()));

  private SQLAnalysis analyze(List<String> sources) {
    return rpcs.analyze(
        AnalyzeSQLRequest.newBuilder().setEngine("ydb").addAllSources(sources).build());
  }

  private String scan(String text, boolean head) {
    return rpcs
        .scan(ScanSQLRequest.newBuilder().setEngine("ydb").setText(text).setHead(head).build())
        .getTokensList()
        .stream()
        .map(t -> t.getKind() + ":" + t.getEnd() + (t.hasValue() ? "=" + t.getValue() : ""))
        .collect(Collectors.joining(" "));
  }

  @Test
  void rangesCountBytesAndLeaveOutOnlyWhiteSpace() {
    SQLAnalysis analysis =
        analyze(List.of("\n-- я\nselect/**/`Я`,'a;';\r\n; drop  topic t; -- end\n", " \n"));

    assertThat(analysis.getFiles(0).getStatementsList())
        .extracting(
            SQLStatement::getStart,
            SQLStatement::getEnd,
            SQLStatement::getLine,
            SQLStatement::getCanonical)
        .containsExactly(tuple(1, 27, 2, "SELECT `Я`,'a;'"), tuple(29, 52, 4, "DROP TOPIC T"));
    SQLStatement first = analysis.getFiles(0).getStatements(0);
    assertThat(first.getWordsList()).containsExactly("SELECT", "`Я`", ",", "'a;'");
    assertThat(first.getSourceWordsList()).containsExactly("select", "`Я`", ",", "'a;'");
    assertThat(analysis.getFiles(1).getStatementsList()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          CREATE TABLE t (a Int32, PRIMARY KEY (a))                     | COMMON_DDL
          ALTER TABLE t ADD COLUMN d Decimal(22, 9)                     | COMMON_DDL
          ALTER TABLE t ADD COLUMN a Int32, DROP COLUMN b               | UNKNOWN
          ALTER TABLE t ADD INDEX i GLOBAL ON (a)                       | UNKNOWN
          ALTER TABLE t SET (TTL = Interval('P1D') ON a)                | UNKNOWN
          CREATE TABLE t (PRIMARY KEY (a)) AS SELECT 1 AS a             | UNKNOWN
          DO BEGIN DROP TOPIC t; END DO                                 | UNKNOWN
          ALTER TOPIC t ADD CONSUMER a, drop consumer b                 | DESTRUCTIVE
          ALTER TOPIC t ADD CONSUMER `DROP CONSUMER`                    | UNKNOWN
          DROP TRANSFER t                                               | DESTRUCTIVE
          DROP COORDINATION NODE n                                      | DESTRUCTIVE
          DROP SECRET s                                                 | DESTRUCTIVE
          DROP ASYNC REPLICATION r CASCADE                              | DESTRUCTIVE
          DROP ASYNC REPLICATION cascade                                | BEHAVIORAL
          DROP EXTERNAL TABLE e                                         | BEHAVIORAL
          CREATE OR REPLACE EXTERNAL DATA SOURCE s WITH (a = 'b')       | BEHAVIORAL
          DROP STREAMING QUERY q                                        | DESTRUCTIVE
          CREATE OR REPLACE STREAMING QUERY q AS DO BEGIN A; END DO     | DESTRUCTIVE
          ALTER STREAMING QUERY q SET (FORCE = TRUE) AS DO BEGIN END DO | DESTRUCTIVE
          ALTER STREAMING QUERY q SET (RUN = FALSE)                     | BEHAVIORAL
          """)
  void judgesSafety(String sql, SQLStatement.Safety safety) {
    SQLStatement statement = analyze(List.of(sql)).getFiles(0).getStatements(0);

    assertThat(statement.getSafety()).isEqualTo(safety);
    assertThat(statement.getReason().isEmpty()).isEqualTo(safety == SQLStatement.Safety.COMMON_DDL);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT 'hunter2          | source 2: line 1, column 8: a string starts here
          SELECT 'hunter2\\x'      | escape
          SELECT 'hunter2\0'       | NUL
          DO BEGIN SELECT 1;       | END DO
          SELECT 1; --!ansi_lexer  | --!syntax_v1
          ; -- hunter2             | no statement
          """)
  void oneBadSourceRefusesTheBatch(String source, String cause) {
    assertThatThrownBy(() -> analyze(List.of("SELECT 1", source)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void refusesWhatIsPastALimit() {
    assertThat(analyze(List.of("a ".repeat(65_536))).getComplete()).isTrue();
    assertThatThrownBy(() -> analyze(List.of("a ".repeat(65_537))))
        .hasMessageContaining("65536 tokens");
    assertThatThrownBy(() -> analyze(Collections.nCopies(257, "a")))
        .hasMessageContaining("256 sources");
    assertThat(analyze(List.of(" ".repeat(16 << 20))).getComplete()).isTrue();
    assertThatThrownBy(() -> analyze(List.of(" ".repeat((16 << 20) + 1))))
        .hasMessageContaining("16 MiB");
    assertThatThrownBy(() -> analyze(List.of("a".repeat(2 << 20))))
        .hasMessageContaining("reply would be larger than 3 MiB");
    assertThatThrownBy(() -> scan("a ".repeat(1 << 20), true))
        .hasMessageContaining("reply would be larger than 4 MiB");
  }

  @Test
  void scansASemicolonInABodyAsAnOperator() {
    assertThat(scan("{`a/\\x62`;};\"я\"u'\\x'", true))
        .isEqualTo(
            "OPERATOR:1 IDENTIFIER:9=a/b OPERATOR:10 OPERATOR:11 SEMICOLON:12 STRING:17=я"
                + " STRING:21");
  }

  @Test
  void scansASettingOnlyAtTheHead() {
    assertThat(scan("--!x\n$a", true)).isEqualTo("UNKNOWN:4 WHITESPACE:5 IDENTIFIER:7=$a");
    assertThat(scan("--!x\n'a", false)).isEqualTo("COMMENT:4 WHITESPACE:5 STRING:7");
  }

  @Test
  void refusesAnotherEngine() {
    assertThatThrownBy(() -> rpcs.scan(ScanSQLRequest.getDefaultInstance()))
        .isInstanceOf(Refusal.class);
  }
}
