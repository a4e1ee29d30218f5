package ptahydb.plugin.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Json;

/** Input past a stated limit is refused by that limit's name. */
class InputLimitsTest {
  private static String refusal(String text) {
    return Loads.read(Loads.of(text).setDatabasePath("/local")).getDiagnostics(0).getMessage();
  }

  private static String many(int count, String template, String separator) {
    return IntStream.range(0, count)
        .mapToObj(i -> template.replace("#", Integer.toString(i)))
        .collect(Collectors.joining(separator));
  }

  @Test
  void aSchemaFileOfTooManyTokens() {
    assertThat(refusal("(".repeat(4_000_001))).contains("more than 4000000 tokens");
  }

  @Test
  void aPathThatIsTooLongOrTooDeep() {
    assertThat(refusal("CREATE TOPIC `" + "a/".repeat(65) + "t`")).contains("64 directories");
    assertThat(refusal("CREATE TOPIC `" + "a/".repeat(1_000_000) + "t`"))
        .contains("1024 characters");
    assertThat(refusal("PRAGMA TablePathPrefix('" + "a".repeat(1025) + "')"))
        .contains("1024 characters");
    assertThat(refusal("ALTER SEQUENCE `" + "/a".repeat(1_000_000) + "` START 1"))
        .contains("1024 characters");
  }

  @Test
  void tooManyObjectsAndDirectories() {
    assertThat(refusal(many(3200, "CREATE TOPIC `#/" + "a/".repeat(62) + "t`", ";")))
        .contains("200000 objects and directories");
  }

  @Test
  void aGrantThatMultipliesPastTheLimit() {
    assertThat(
            refusal(
                "GRANT USE ON " + many(50_000, "`/local`", ",") + " TO " + many(50_000, "u", ",")))
        .contains("1000000 permissions");
  }

  @Test
  void nestingInYqlTakesNoStack() {
    int depth = 200_000;
    String table = "CREATE TABLE t (id Uint64, a %s, PRIMARY KEY (id))";

    assertThat(
            Loads.read(
                    "CREATE TRANSFER t FROM a TO b USING ($m) -> "
                        + "{".repeat(depth)
                        + "}".repeat(depth))
                .getComplete())
        .isTrue();
    assertThat(refusal(table.formatted("Int8 DEFAULT " + "(".repeat(depth) + ")".repeat(depth))))
        .contains("one literal");
    assertThat(refusal(table.formatted("Json DEFAULT '" + "[".repeat(depth) + "'j")))
        .contains("JSON");
  }

  @Test
  void jsonThatIsTooDeepOrTooLarge() {
    assertThat(Json.read(("[".repeat(64) + "]".repeat(64)).getBytes(UTF_8)))
        .isInstanceOf(Declaration.Sequence.class);
    assertThatThrownBy(() -> Json.read("[".repeat(1_000_000).getBytes(UTF_8)))
        .hasMessageContaining("64 levels");
    assertThatThrownBy(() -> Json.read(("[" + "[],".repeat(2_000_000) + "1]").getBytes(UTF_8)))
        .hasMessageContaining("4000000 tokens");
  }
}
