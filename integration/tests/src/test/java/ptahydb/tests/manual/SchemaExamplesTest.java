package ptahydb.tests.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ptahydb.tests.objects.EverythingTest;
import ptahydb.tests.tables.Rig;

/**
 * A block marked just {@code yaml} or {@code sql} is a whole schema. Any other says what it is in a
 * second word, such as {@code sql migration}.
 */
class SchemaExamplesTest {
  /** The examples of this page are migrations, which LintExamplesTest runs from the spec. */
  private static final String LINT_RULES = "lint-rules.md";

  /** Offline targets lack whatever needs a feature flag. Nothing is applied, so it stays empty. */
  @AutoClose private static final Rig RIG = EverythingTest.rig();

  static Stream<Page.Block> schemas() throws IOException {
    return Page.all().stream()
        .filter(page -> !page.file().endsWith(LINT_RULES))
        .flatMap(Page::blocks)
        .filter(block -> Set.of("yaml", "sql").contains(block.info()));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("schemas")
  void aSchemaLoadsAndIsPlanned(Page.Block example, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("schema." + example.info()), example.text());

    assertThat(RIG.plan(Rig.load(RIG.target(), file), false).preview()).isNotEmpty();
  }
}
