package ptahydb.tests.executable;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ptahydb.tests.harness.Outcome;
import ptahydb.tests.harness.Project;
import tools.jackson.databind.json.JsonMapper;

/** The executable started by a person. */
class ByHandTest {
  private static final Path EXECUTABLE = Project.executable();

  @Test
  void withNoArgumentsItSaysHowItIsUsed() {
    Outcome outcome = Outcome.of(Launcher.bare(EXECUTABLE));

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains("Ptah starts it", "manifest", "--provider-config");
    assertThat(Outcome.of(Launcher.bare(EXECUTABLE, "--help")))
        .isEqualTo(new Outcome(0, outcome.err(), ""));
  }

  @Test
  void anUnknownCommandIsNamed() {
    Outcome outcome = Outcome.of(Launcher.bare(EXECUTABLE, "serve"));

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).hasLineCount(1).contains("\"serve\"", "--help");
  }

  @Test
  void theVersionIsTheSpecs() throws Exception {
    Outcome outcome = Outcome.of(Launcher.bare(EXECUTABLE, "--version"));

    assertThat(outcome.out()).startsWith("ptah-plugin-ydb ");
    assertThat(Files.readAllLines(Project.ROOT.resolve("spec/provider.yaml")))
        .contains(outcome.out().replace("ptah-plugin-ydb", "version:").strip());
  }

  @Test
  void theManifestSelectsThisFileByItsAbsolutePathAndDigest() throws Exception {
    ProcessBuilder command = Launcher.bare(Path.of("./ptah-plugin-ydb"), "manifest");
    String manifest = Outcome.of(command.directory(EXECUTABLE.getParent().toFile())).out();

    byte[] digest = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(EXECUTABLE));
    String expected =
        """
        {"format_version": 2, "providers": [{
          "executable": "%s", "sha256": "%s", "provider_id": "github.com/stokaro/ptah-ydb-plugin",
          "engines": [{"id": "ydb", "aliases": ["ydbs"]}], "environment": []}]}
        """
            .formatted(EXECUTABLE.toRealPath(), HexFormat.of().formatHex(digest));
    var json = JsonMapper.shared();
    assertThat(json.readTree(manifest)).isEqualTo(json.readTree(expected));
    assertThat(Project.manifest()).hasContent(manifest);
  }

  @Test
  void whatPtahWouldDiscardCanGoToAFile(@TempDir Path directory) {
    Path log = directory.resolve("provider.log");
    ProcessBuilder command = Launcher.asHost(EXECUTABLE);
    command.environment().put("PTAH_YDB_LOG", log.toString());
    command.environment().remove("PLUGIN_CLIENT_CERT");

    assertThat(Outcome.of(command)).isEqualTo(new Outcome(1, "", ""));
    assertThat(log).content().contains("PLUGIN_CLIENT_CERT holds no certificate");
  }
}
