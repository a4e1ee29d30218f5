package ptahydb.workbench.migrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.workbench.Failure;

class DirectivesTest {
  private static final Path FILE = Path.of("a.up.sql");

  @Test
  void readsChecksInOrderAndTheTimeout() {
    Directives read =
        Directives.parse(
            FILE,
            List.of(
                "-- +ptah check name=first assert=\"SELECT \"\"a\"\" = 'a';\" on_fail=abort\r\n",
                "-- about +ptah",
                "--+ptah no_transaction statement_timeout=90s",
                "-- +ptah check assert=\"SELECT true\""));

    assertThat(read.checks())
        .containsExactly(
            new Directives.Check("first", "SELECT \"a\" = 'a'"),
            new Directives.Check("(unnamed)", "SELECT true"));
    assertThat(read.statementTimeout()).contains(Duration.ofSeconds(90));
  }

  @ParameterizedTest
  @CsvSource({
    "check name=a, needs assert",
    "check assert=\"SELECT 1, takes each key once",
    "check assert=a assert=b, takes each key once",
    "check assert=a on_fail=warn, cannot honour +ptah [on_fail]",
    "lock_timeout=3s, cannot honour +ptah [lock_timeout]",
    "statement_timeout=soon, write a positive time"
  })
  void refusesWhatItWouldOtherwiseIgnore(String line, String cause) {
    assertThatThrownBy(() -> Directives.parse(FILE, List.of("-- +ptah " + line)))
        .isInstanceOf(Failure.class)
        .hasMessageContainingAll("a.up.sql", cause);
  }
}
