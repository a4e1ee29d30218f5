package ptahydb.workbench.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.wire.SQLDocument;
import ptahydb.wire.SQLRole;

class TraceTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE USER u PASSWORD 'canary'",
        "CREATE USER u\npassword\n\t\"canary",
        "ALTER USER u PASSWORD /* new */ @@canary@@",
        "CREATE USER u HASH '{\"hash\": \"canary\"}'",
        "CREATE SECRET s WITH (value = 'canary')"
      })
  void aLiteralCredentialInYqlIsLeftOut(String yql, @TempDir Path folder) {
    String before = "CREATE USER v PASSWORD $PTAH_SECRET_V; ";
    new Trace(Optional.of(folder))
        .request("Read", SQLDocument.newBuilder().setText(before + yql).build());

    assertThat(folder.resolve("001-Read.request.txt"))
        .content()
        .contains(before)
        .doesNotContain("canary");
  }

  @Test
  void soIsThePasswordOfARole(@TempDir Path folder) {
    new Trace(Optional.of(folder))
        .reply("Read", SQLRole.newBuilder().setName("u").setPassword("canary").build());

    assertThat(folder.resolve("000-Read.reply.txt"))
        .content()
        .contains("name")
        .doesNotContain("canary");
  }
}
