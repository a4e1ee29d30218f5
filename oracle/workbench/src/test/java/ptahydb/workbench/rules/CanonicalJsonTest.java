package ptahydb.workbench.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CanonicalJsonTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"a\":[1.50,1E3,-0,true,null,{}]}",
        "{\"～\":1,\"😀\":2}",
        "{\"a\":\"\\\"\\\\\\b\\f\\n\\r\\t\\u001f\\u003c\\u2028/é\"}"
      })
  void accepts(String json) {
    assertThat(canonical(json)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{}",
        "[1]",
        "{\"a\":[1",
        "{\"a\": 1}",
        "{\"a\":1}\n",
        "{\"a\":1}{}",
        "{\"b\":1,\"a\":2}",
        "{\"😀\":2,\"～\":1}",
        "{\"a\":1,\"a\":1}",
        "{\"a\":\"<\"}",
        "{\"a\":\"\\u003C\"}",
        "{\"a\":\"\\u00e9\"}",
        "{\"a\":\"\\/\"}",
        "{\"a\":\"\\ud800\"}"
      })
  void refuses(String json) {
    assertThat(canonical(json)).isFalse();
  }

  @Test
  void boundsNesting() {
    assertThat(canonical("{\"a\":".repeat(256) + "1" + "}".repeat(256))).isTrue();
    assertThat(canonical("{\"a\":".repeat(300) + "1" + "}".repeat(300))).isFalse();
  }

  private static boolean canonical(String json) {
    return CanonicalJson.isNonEmptyObject(json.getBytes(UTF_8));
  }
}
