package ptahydb.kernel.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnknownKeyTest {
  private static final List<String> KEYS =
      List.of("retention_period", "min_active_partitions", "max_active_partitions", "user");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          retension_period     | unknown key "retension_period"; did you mean retention_period?
          RetentionPeriod      | unknown key "RetentionPeriod"; did you mean retention_period?
          retention            | unknown key "retention"; did you mean retention_period?
          max_active_partition | unknown key "max_active_partition"; did you mean max_active_partitions?
          partitions           | unknown key "partitions"; the keys are retention_period, min_active
          user:hunter2         | unknown key "user..."; did you mean user?
          password=hunter2     | unknown key "password..."; the keys are
          """)
  void namesTheNearestKeyAndNoValue(String written, String expected) {
    assertThat(UnknownKey.among(KEYS, written))
        .hasMessageStartingWith(expected)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aHugeKeyIsCut() {
    assertThat(UnknownKey.among(KEYS, "k".repeat(5_000_000)).getMessage()).hasSizeLessThan(200);
  }
}
