package ptahydb.tests.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import ptahydb.tests.corpus.Case.Step;
import ptahydb.tests.harness.Database;
import ptahydb.tests.harness.Outcome;

/**
 * Runs the steps of a case and checks their answers.
 *
 * @param inputs an empty folder for a copy of the case's files
 * @param directory what stands for {@link #DIRECTORY} in them
 */
record CaseRunner(Path inputs, String directory, Function<List<String>, Outcome> host) {
  /** The database directory a case is written for. Each run gives it another name. */
  static final String DIRECTORY = "case_dir";

  void run(Case tested, Path folder) throws IOException {
    copyInputsFrom(folder);
    tested.steps().forEach(this::run);
  }

  private void copyInputsFrom(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = inputs.resolve(folder.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.writeString(copy, Files.readString(file).replace(DIRECTORY, directory));
      }
    }
  }

  private void run(Step step) {
    List<String> command = Stream.of(step.run().split(" +")).map(this::argument).toList();
    Outcome outcome = asWritten(host.apply(command));
    if (step.findings() != null) {
      assertThat(outcome.findings())
          .as("%s: %s", step.run(), outcome)
          .containsExactlyElementsOf(step.findings());
      return;
    }
    if (step.refused() != null) {
      assertThat(outcome.status()).as("%s: exit status of %s", step.run(), outcome).isNotZero();
      assertThat(outcome.out() + outcome.err()).as(step.run()).contains(step.refused());
      return;
    }
    assertThat(String.join("\n", outcome.statements()))
        .as(step.run())
        .isEqualTo(step.statements().strip());
    if (command.contains("--auto-approve")) {
      assertThat(host.apply(Database.asDryRun(command)).statements())
          .as("the plan after %s", step.run())
          .isEmpty();
    }
  }

  private String argument(String word) {
    Path input = inputs.resolve(word);
    return Files.exists(input) ? input.toString() : word;
  }

  private Outcome asWritten(Outcome outcome) {
    return new Outcome(
        outcome.status(),
        outcome.out().replace(directory, DIRECTORY),
        outcome.err().replace(directory, DIRECTORY));
  }
}
