package ptahydb.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Commands that end before a provider answers. The provider here is a shell script. */
class MainTest {

  private static final String RENDER = "schema render --schema-file @/s.yaml";
  private static final String CONFIG = " --provider-config @/providers.json";

  @TempDir Path directory;

  @BeforeEach
  void writeFiles() throws Exception {
    Files.writeString(directory.resolve("s.yaml"), "{}");
    Files.createDirectory(directory.resolve("empty"));
    install("exit 0", UnaryOperator.identity());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "schema | 2 | Missing required subcommand",
        "schema render | 2 | --schema-file",
        "schema inspect --format hcl | 2 | expected one of [sql, yaml, json]",
        "schema apply --schema-file @/s.yaml --lock-timeout 0s | 2 | a positive time",
        "schema render --schema-file @/none.yaml | 1 | none.yaml: no such file",
        "schema render --schema-file @/providers.json | 1 | ends in .yaml",
        "schema render --schema-file @/empty | 1 | holds no .yaml",
        "schema inspect | 1 | pass --db-url",
        RENDER + " | 1 | pass --provider-config",
        RENDER + " --provider-config @/s.yaml | 1 | not a provider manifest",
        RENDER + CONFIG + " --dialect postgres | 1 | one provider of the engine postgres",
        RENDER + CONFIG + " | 1 | ended before it was ready: it printed nothing",
        "schema inspect --db-url u:secret@h" + CONFIG + " | 1 | starts with its engine",
        "schema inspect --db-url ydb://h --server-version 25.1 | 1 | does not go with --db-url",
        "schema diff --from ydb://h --from @/s.yaml --to @/s.yaml | 1 | and not both",
      })
  void aFailureIsOneLineAndAnExitCode(String command, int code, String cause) {
    assertThat(failure(command, code)).contains(cause).doesNotContain("secret");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "\"format_version\":2 | \"format_version\":1 | format_version must be 2",
        "\"environment\" | \"enviroment\" | unknown key enviroment",
        "OWN=1 | PLUGIN_X=1 | no name starts with PLUGIN_",
        "\"executable\":\"/ | \"executable\":\" | must be an absolute path",
        "\"sha256\":\" | \"sha256\":\"0 | does not have the checksum",
      })
  void aBadManifestStartsNothing(String good, String bad, String cause) throws Exception {
    install("exit 0", manifest -> manifest.replace(good, bad));

    assertThat(failure(RENDER + CONFIG, 1)).contains(cause);
  }

  @Test
  void theProviderGetsOnlyPtahsVariablesAndTheManifests() throws Exception {
    install(
        "echo \"${HOME-no home} $OWN $PTAH_PROVIDER_BOOTSTRAP $PTAH_PROVIDER_PARENT_PID $PPID\" >&2",
        UnaryOperator.identity());
    long self = ProcessHandle.current().pid();

    assertThat(failure(RENDER + CONFIG, 1))
        .endsWith("no home 1 ptah-provider-experimental-1 " + self + " " + self + "\n");
  }

  @Test
  void anyOutputBeforeTheHandshakeFailsTheStart() throws Exception {
    install("echo 'WARNING: hello'; read line", UnaryOperator.identity());

    assertThat(failure(RENDER + CONFIG, 1)).contains("first line is not", "WARNING: hello");
  }

  private void install(String script, UnaryOperator<String> edit)
      throws IOException, NoSuchAlgorithmException {
    Path executable =
        Files.writeString(directory.resolve("provider"), "#!/bin/sh\n" + script + "\n");
    assertThat(executable.toFile().setExecutable(true)).isTrue();
    String sha256 =
        HexFormat.of()
            .formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(executable)));
    String manifest =
        """
        {"format_version":2,"providers":[{"executable":"%s","sha256":"%s","provider_id":"p/p",
          "engines":[{"id":"ydb"}],"environment":["OWN=1"]}]}
        """
            .formatted(executable, sha256);
    Files.writeString(directory.resolve("providers.json"), "\uFEFF" + edit.apply(manifest));
  }

  private String failure(String command, int code) {
    String[] args = command.split(" ", -1);
    for (int i = 0; i < args.length; i++) {
      args[i] = args[i].replace("@/", directory + "/");
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();

    assertThat(Main.run(args, InputStream.nullInputStream(), out, err)).isEqualTo(code);
    assertThat(out.size()).isZero();
    assertThat(err.toString(UTF_8)).startsWith("error: ").hasLineCount(1);
    return err.toString(UTF_8);
  }
}
