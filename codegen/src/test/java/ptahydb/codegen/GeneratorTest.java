package ptahydb.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Edits a copy of the real spec and runs the generator on it. */
class GeneratorTest {
  private static final Path PROJECT = Path.of(System.getProperty("project.root"));

  @TempDir Path root;

  @BeforeEach
  void copySpec() throws IOException {
    try (Stream<Path> files = Files.walk(PROJECT.resolve("spec"))) {
      for (Path file : files.toList()) {
        Files.copy(file, root.resolve(PROJECT.relativize(file)));
      }
    }
    generate(true);
  }

  private void generate(boolean update) throws IOException {
    Generator.main(new String[] {root + "", root + "/main", root + "/test", update + ""});
  }

  /** Replaces the first occurrence of a text and returns its line. */
  private long edit(String file, String from, String to) throws IOException {
    Path path = root.resolve("spec/" + file + ".yaml");
    String text = Files.readString(path);
    int at = text.indexOf(from);
    Files.writeString(path, text.substring(0, at) + to + text.substring(at + from.length()));
    return text.substring(0, at + 1).lines().count();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          models/topic    | alter: grow-only   | alter: shrink       | Write in-place, grow-only or refuse.
          models/topic    | alter: grow-only   | altar: grow-only    | only the keys docs/spec.md lists
          models/topic    | alter: grow-only   | min: 2              | Name each key once.
          models/topic    | alter: grow-only   | precision: seconds  | a count takes no precision. Remove it.
          models/topic    | alter: grow-only   | alter: a: b         | Write valid YAML.
          models/topic    | default: 90        | default: 101        | Write a value it takes.
          models/topic    | min: PT1S          | min: soon           | Write one such as PT1S or P1D.
          models/topic    | of: consumer       | of: reader          | there is no model reader
          models/topic    | requires: topics   | requires: sequences | there is no session capability sequences
          models/topic    | default_from: min_ | default_from: no_   | no earlier setting of this type
          models/topic    | default: 90        | default: .inf       | Quote it, without a tag.
          models/topic    | default: 90        | default: &a [*a]    | the value holds itself
          models/topic    | default: 90        | default: \1x        | holds a control character
          models/topic    | max: 100           | max: 9999999999999999999 | no whole number of 64 bits
          models/consumer | min: PT1S          | min: P99999D        | min is above max
          models/consumer | important:         | default:            | cannot name a Java member
          models/consumer | important:         | shape:              | cannot name a Java member
          models/consumer | important:         | very__important:    | cannot name a Java member
          models/consumer | TopicConsumer      | Feature             | two generated types are named
          capabilities    | since: "26.1"      | since: "26.7"       | Name one of spec/release-lines.yaml.
          capabilities    | since: "26.1"      | since: 26.1         | Write a release line in quotes
          feature-flags   | [secrets]          | [secretz]           | there is no capability secretz
          release-lines   | line: "26.1"       | line: "26.3"        | List each line once, newest first.
          lint-rules      | severity: error    | severity: fatal     | Write info, warning or error.
          claims          | model: column-families | model: column   | Name a path or facet model.
          """)
  void aBadSpecNamesFileLineAndFix(String file, String from, String to, String fix)
      throws IOException {
    long line = edit(file, from, to);
    assertThatThrownBy(() -> generate(false))
        .hasMessageStartingWith("spec/" + file + ".yaml:" + line + ": ")
        .hasMessageContaining(fix);
  }

  @ParameterizedTest
  @CsvSource({
    "models/view.yml, UTF-8, End its name in .yaml.",
    "views.yaml, UTF-8, Add spec/schema/views.json.",
    "models/view.yaml, UTF-16, Save it as UTF-8."
  })
  void aFileThatCannotBeLoadedIsNamed(String file, Charset charset, String fix) throws IOException {
    Files.writeString(root.resolve("spec/" + file), "record: View", charset);
    assertThatThrownBy(() -> generate(false))
        .hasMessageStartingWith("spec/" + file + ":1: ")
        .hasMessageEndingWith(fix);
  }

  @Test
  void outputDoesNotDependOnWhereOrWhenItIsMade() throws IOException {
    assertThat(Generator.sources(new Spec(root.resolve("spec"))).files())
        .isEqualTo(Generator.sources(new Spec(PROJECT.resolve("spec"))).files());
  }

  @Test
  void aRenamedRecordLeavesNoStaleFile() throws IOException {
    edit("models/consumer", "record: TopicConsumer", "record: Reader");
    generate(false);
    assertThat(root.resolve("main/ptahydb/generated/Reader.java")).exists();
    assertThat(root.resolve("main/ptahydb/generated/TopicConsumer.java")).doesNotExist();
  }

  @Test
  void aChangedDigestNeedsAPredecessorAndAnUpdatedLock() throws IOException {
    var before = Definitions.of(new Spec(root.resolve("spec")), topic());
    edit("models/topic", "max: 100", "max: 99");
    for (var old : before.subList(0, 2)) {
      String entry =
          "{representation: %s, digest: %s}".formatted(old.representation(), old.digest());
      assertThatThrownBy(() -> generate(true)).hasMessageContaining(entry);
      edit("models/topic", "predecessors:", "predecessors:\n  - " + entry);
    }
    assertThatThrownBy(() -> generate(false))
        .hasMessageStartingWith("generated/model-digests.json");
    generate(true);
    generate(false);
    assertThat(root.resolve("generated/model-digests.json"))
        .content()
        .contains(before.get(0).digest());
  }

  @Test
  void aNewReleaseLineIsOneEdit() throws IOException {
    edit(
        "release-lines",
        "\n- ",
        "\n- {line: '99.1', support: best_effort, image: i, unprobed: u, note: n}\n- ");
    assertThatThrownBy(() -> generate(false))
        .hasMessageStartingWith("generated/release-lines.json");
    generate(true);
    assertThat(root.resolve("generated/release-lines.json"))
        .content()
        .contains("\"label\": \"YDB 99.1\"");
    assertThat(root.resolve("main/ptahydb/generated/ReleaseLine.java"))
        .content()
        .contains("YDB_99_1(");
    assertThat(root.resolve("docs/capabilities.md"))
        .content()
        .contains("| 99.1 | `best_effort` | u | `i` | n |", "| Capability | 99.1 | ")
        .contains("| `secrets` | ✓ | ", "| `resource_pools` |  | ");
  }

  @Test
  void thePageOfSettingsFollowsTheModels() throws IOException {
    edit("models/topic", "alter: grow-only", "requires: secrets");
    assertThatThrownBy(() -> generate(false)).hasMessageStartingWith("docs/settings.md");
    generate(true);
    assertThat(root.resolve("docs/settings.md"))
        .content()
        .contains("| `min_active_partitions` | A whole number from 1 | `1` | `secrets` |  |")
        .contains("| `platform.ydb.row_deletion_column` |", "| `key_bloom_filter` |")
        .doesNotContain("fingerprint");
  }

  private SpecNode topic() throws IOException {
    return SpecFile.load(root.resolve("spec"), "models/topic", "model");
  }
}
