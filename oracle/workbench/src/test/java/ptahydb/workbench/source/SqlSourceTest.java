package ptahydb.workbench.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlSourceTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "\uFEFF\r\n"})
  void aBlankFileIsRefused(String text) throws IOException {
    Path file = Files.writeString(directory.resolve("s.yql"), text);

    assertThatThrownBy(() -> SqlSource.read(file)).hasMessageContaining("s.yql is empty");
  }

  @Test
  void aCommentStatesAnEmptySchema() throws IOException {
    Path file = Files.writeString(directory.resolve("s.yql"), "-- none\n");

    assertThat(SqlSource.read(file)).isEqualTo("-- none\n");
  }
}
