package ptahydb.workbench.host;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CapabilityVocabularyTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "topics",
        "!view_comments",
        "view_comments views",
        "foreign_keys foreign_keys_create_backing_index"
      })
  void acceptsAConsistentSet(String set) {
    assertThatCode(() -> CapabilityVocabulary.check("it", parse(set))).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @CsvSource({
    "!topic, unknown capability topic",
    "group_principals, group_principals without role_management",
    "view_comments !views, view_comments without views",
    "enum_inline_column enum_custom_type, has both",
    "foreign_keys, without exactly one of"
  })
  void refusesAnother(String set, String cause) {
    assertThatThrownBy(() -> CapabilityVocabulary.check("it", parse(set)))
        .hasMessageContaining(cause);
  }

  private static Map<String, Boolean> parse(String set) {
    return Arrays.stream(set.split(" "))
        .collect(Collectors.toMap(name -> name.replace("!", ""), name -> !name.startsWith("!")));
  }
}
