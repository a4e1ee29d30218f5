package ptahydb.tests.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import ptahydb.tests.harness.Database;
import ptahydb.tests.harness.LiveTest;
import ptahydb.tests.harness.Outcome;
import ptahydb.tests.harness.Project;

/** What a new user runs first. */
class ReadmeTest {
  private static final String EXAMPLE = "examples/shop/schema.yaml";

  @Test
  void theFirstCommandAppliesTheExampleAndFindsNothingLeft() throws Exception {
    String command = "bin/workbench schema apply --schema-file " + EXAMPLE + " --auto-approve";
    assertThat(Files.readString(Project.ROOT.resolve("README.md"))).contains(command);

    Outcome outcome =
        Outcome.of(new ProcessBuilder("sh", "-c", command).directory(Project.ROOT.toFile()));

    assertThat(outcome.statements()).anyMatch(statement -> statement.startsWith("CREATE TABLE"));
    assertThat(outcome.out()).contains("Second plan: Schema is synced");
    assertThat(outcome.err()).contains("sandbox");
  }

  @LiveTest(wholeDatabase = true)
  void theExampleConvergesOnEveryServer(Database database) {
    assertThat(database.apply(Project.ROOT.resolve(EXAMPLE))).isNotEmpty();
    assertThat(database.plan(Project.ROOT.resolve(EXAMPLE))).isEmpty();
  }
}
