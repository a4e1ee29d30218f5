package ptahydb.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SeekTest {
  private static final List<String> VALUES = List.of("NULL", "1", "2");
  private static final List<String> OPERATORS = List.of("=", "<", "<=", ">", ">=");
  private static final List<String> KEYS =
      List.of("a", "b", "c", "(a, b)", "(b, c)", "(a, c)", "(a, b, c)");

  @AutoClose private final Client client = new Client();
  private final Random random = new Random(1);

  /** No seek looks into an IF, so that form reads the whole table. */
  @Test
  void aConditionOnTheKeyFindsTheRowsThatAFullScanFinds() {
    client.run("CREATE TABLE t (a Int32, b Int32, c Int32, PRIMARY KEY (a, b, c))");
    for (int i = 0; i < 27; i++) {
      client.run(
          "INSERT INTO t (a, b, c) VALUES (%s, %s, %s)"
              .formatted(VALUES.get(i / 9), VALUES.get(i / 3 % 3), VALUES.get(i % 3)));
    }
    for (int i = 0; i < 120; i++) {
      String condition = condition(2);
      String query = "SELECT a, b, c FROM t WHERE %s ORDER BY a, b, c";

      assertThat(client.run(query.formatted(condition)))
          .as(condition)
          .isEqualTo(client.run(query.formatted("IF(" + condition + ", 1, 0) = 1")));
    }
  }

  private String condition(int depth) {
    if (depth > 0 && random.nextInt(4) > 0) {
      return "(%s %s %s)"
          .formatted(condition(depth - 1), pick(List.of("AND", "OR")), condition(depth - 1));
    }
    String key = pick(KEYS);
    return key.length() == 1 && random.nextInt(3) == 0
        ? key + " IS NULL"
        : key
            + " "
            + pick(OPERATORS)
            + " "
            + Pattern.compile("\\w").matcher(key).replaceAll(_ -> pick(VALUES));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
