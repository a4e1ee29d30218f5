package ptahydb.kernel.yql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SplitterTest {
  private static List<Statement> split(String text) {
    return new Splitter(YqlText.of(text)).stream().toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT ';', `;`, @@;@@ /* ; */ FROM t",
        "DEFINE ACTION $a() AS SELECT 1; SELECT 2; END DEFINE",
        "define subquery $a() as define action $b() as select 1; end define; select 2 end define",
        "DO BEGIN SELECT 1; DO BEGIN SELECT 2; END DO END DO",
        "EVALUATE IF $c DO BEGIN SELECT 1; END DO ELSE DO BEGIN SELECT 2; END DO",
        "DO BEGIN EVALUATE IF CASE WHEN $a THEN $b ELSE $c END DO $d(); SELECT 1; END DO",
        "EVALUATE IF CASE WHEN $a THEN $b ELSE $c END DO BEGIN SELECT 1; END DO",
        "CREATE STREAMING QUERY q AS DO /* c */ BEGIN INSERT INTO a SELECT * FROM b; END DO",
        "$f = ($x) -> { $g = () -> { RETURN 1; }; RETURN $g(); }",
        "SELECT * FROM t MATCH_RECOGNIZE (PATTERN (action{1,2}) DEFINE action AS true)",
        "SELECT `do` begin, 'DO BEGIN' FROM t",
        "BEGIN"
      })
  void keepsAStatementWhole(String statement) {
    assertThat(split(";" + statement + ";; " + statement + " -- ;"))
        .extracting(Statement::text)
        .containsExactly(statement, statement);
  }

  @Test
  void givesEachStatementTheCommentsUpToItsTerminator() {
    assertThat(split("--!syntax_v1\n/*a*/ A /*b*/; --c\n; B; --d"))
        .extracting(statement -> statement.comments().stream().map(Token::text).toList())
        .containsExactly(List.of("--!syntax_v1", "/*a*/", "/*b*/"), List.of("--c"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          A; SELECT 'secret          | 10 | INCOMPLETE
          A; `name                   | 3  | INCOMPLETE
          A; /* c                    | 3  | INCOMPLETE
          A; DO BEGIN B; END DEFINE; | 3  | INCOMPLETE
          A; $f = () -> { RETURN 1;  | 3  | INCOMPLETE
          A; CREATE TABLE имя        | 16 | SYNTAX
          --!anything                | 0  | UNSUPPORTED
          A; --! ansi_lexer          | 3  | UNSUPPORTED
          """)
  void refusesWhatItCannotCutAsTheServerWould(String text, int offset, YqlFault.Code code) {
    assertThatExceptionOfType(YqlFault.class)
        .isThrownBy(() -> split(text))
        .withMessageNotContaining("secret")
        .extracting(fault -> fault.token().start(), YqlFault::code)
        .containsExactly(offset, code);
  }

  @Test
  void nestingTakesNoStack() {
    assertThat(split("{(".repeat(200_000) + ";" + ")}".repeat(200_000) + "; A")).hasSize(2);
  }
}
