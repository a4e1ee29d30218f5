package ptahydb.tests.migrations;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import ptahydb.tests.harness.Host;
import ptahydb.tests.harness.Outcome;
import ptahydb.tests.harness.Project;

/** Takes the example directory through each command, as its operator would. */
class ExampleTest {
  private static final String DIRECTORY = Project.ROOT.resolve("examples/migrations").toString();

  @AutoClose private final Bench bench = new Bench();

  @Test
  void goesUpAndBackToATag() {
    assertThat(run("status", "--migrations-dir", DIRECTORY)).contains("1 pending", "3 pending");
    assertThat(bench.controls.applied()).as("what a status wrote").isEmpty();

    run("up", "--migrations-dir", DIRECTORY, "--limit", "1");
    run("tag", "first");
    run("up", "--migrations-dir", DIRECTORY, "--actor", "ci");
    run("down", "--migrations-dir", DIRECTORY, "--to-tag", "first", "--confirm");

    assertThat(run("log").lines().map(line -> line.replaceAll("^\\S+ | \\S+ \\S+$", "")))
        .containsExactly(
            "2 down rolled_back",
            "3 down rolled_back",
            "3 up applied",
            "2 up applied",
            "1 up applied");
    assertThat(bench.revisions()).containsOnlyKeys(1L);
  }

  private String run(String... arguments) {
    List<String> command = new ArrayList<>(List.of("migrations"));
    command.addAll(List.of(arguments));
    command.addAll(List.of("--db-url", bench.sandbox.url()));
    Outcome outcome = Host.runWorkbench(command);
    assertThat(outcome.status()).as("exit status of %s", outcome).isZero();
    return outcome.out();
  }
}
