package ptahydb.workbench.migrate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.wire.LintStatement;

class CommonLossesTest {

  @ParameterizedTest
  @CsvSource({
    "DROP TABLE OLD, true",
    "DROP TABLE IF EXISTS `new one`, false",
    "ALTER TABLE T DROP COLUMN C, true",
    "ALTER TABLE T DROP C, true",
    "ALTER TABLE T ALTER COLUMN C DROP NOT NULL, true",
    "ALTER TABLE T DROP INDEX I, false",
    "TRUNCATE TABLE T, true",
    "DELETE FROM T, false"
  })
  void findsWhatLosesData(String statement, boolean loses) {
    var file = new CommonLosses();
    assertThat(file.lossIn(words("CREATE TABLE `new one` ( ID INT32 )"))).isEmpty();

    assertThat(file.lossIn(words(statement)).isPresent()).isEqualTo(loses);
  }

  private static LintStatement words(String text) {
    return LintStatement.newBuilder().addAllWords(List.of(text.split(" ", -1))).build();
  }
}
