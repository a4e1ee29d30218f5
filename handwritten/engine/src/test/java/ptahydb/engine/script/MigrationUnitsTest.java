package ptahydb.engine.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.engine.script.MigrationUnits.Unit;
import ptahydb.kernel.yql.YqlFault;

class MigrationUnitsTest {
  private static final int LIMIT = 1 << 20;

  @Test
  void commentsLeaveTheQueryAndStayInTheSource() {
    String body = "-- head\r\nDROP /* a */ TABLE t -- b\r\n;;\r\nDROP/**/TABLE u -- end\u00a0\n";

    assertThat(MigrationUnits.of(body, LIMIT))
        .containsExactly(
            new Unit("DROP  TABLE t", "DROP /* a */ TABLE t -- b\r\n;", false),
            new Unit("DROP TABLE u", "DROP/**/TABLE u -- end", false));
  }

  @Test
  void removingACommentJoinsNoTokens() {
    assertThat(MigrationUnits.of("SELECT f(/**/1 -/**//**/- 2)", LIMIT))
        .extracting(Unit::yql)
        .containsExactly("SELECT f(1 - - 2)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-- nothing", ";;", "--!syntax_v1\n", "\uFEFF /* x */ ;"})
  void aBodyWithNoStatementHasNoUnit(String body) {
    assertThat(MigrationUnits.of(body, LIMIT)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT 'я'; rollback; SELECT 1                                      | rollback                  | transaction
          DO BEGIN COMMIT; END DO                                             | DO BEGIN COMMIT; END DO   | transaction
          SELECT 1; -- ATLAS:delimiter //                                     | -- ATLAS:delimiter //     | delimiter
          DO BEGIN SELECT * FROM t; DROP TABLE u; END DO                      | DO BEGIN SELECT * FROM t; DROP TABLE u; END DO | both
          DEFINE ACTION $a() AS DROP TABLE t; END DEFINE; DO BEGIN DO $a(); DELETE FROM u; END DO | DO BEGIN DO $a(); DELETE FROM u; END DO | both
          --!ansi_lexer                                                       | --!ansi_lexer             | setting
          SELECT 'hunter2                                                     | 'hunter2                  | never closed
          """)
  void aRefusalPointsAtItsTextAndQuotesNone(String body, String refused, String cause) {
    assertThatThrownBy(() -> MigrationUnits.of(body, LIMIT))
        .isInstanceOfSatisfying(
            YqlFault.class, fault -> assertThat(fault.token().text()).isEqualTo(refused))
        .hasMessageContaining(cause)
        .hasMessageNotContaining(refused);
  }

  @Test
  void definitionsThatMultiplyPastTheLimitAreRefused() {
    String body = "$a = 1; DROP TABLE t;".repeat(100_000);

    assertThatThrownBy(() -> MigrationUnits.of(body, LIMIT)).hasMessageContaining("split the file");
  }

  /** Every statement is the source of exactly one unit, and a unit splits into itself. */
  @Test
  void unitsPartitionARandomBody() {
    List<String> statements =
        List.of(
            "$a = ($x) -> { $y = $x; RETURN $y; };",
            "PRAGMA TablePathPrefix = '/a;b';",
            "UPSERT INTO t (id) VALUES ('; --');",
            "DO BEGIN DELETE FROM t; DELETE FROM u; END DO;",
            "BATCH DELETE FROM t;",
            "UPSERT OBJECT s (TYPE SECRET) WITH value = 'v';",
            "DROP /* ; */ TABLE `я;`;");
    var random = new Random(4);
    for (int round = 0; round < 300; round++) {
      String body =
          random
              .ints(1 + random.nextInt(8), 0, statements.size())
              .mapToObj(statements::get)
              .collect(Collectors.joining("\n"));

      List<Unit> units = MigrationUnits.of(body, LIMIT);

      assertThat(units.stream().map(Unit::source).collect(Collectors.joining("\n")))
          .isEqualTo(body);
      for (Unit unit : units) {
        assertThat(MigrationUnits.of(unit.yql(), LIMIT))
            .extracting(Unit::yql)
            .containsExactly(unit.yql());
        assertThat(QueryKind.of(unit.yql()) == QueryKind.DATA)
            .as(body)
            .isEqualTo(unit.transactional());
      }
    }
  }
}
