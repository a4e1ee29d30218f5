package ptahydb.recorder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import ptahydb.recorder.Case.Step;

/**
 * Runs the steps of one case under a host.
 *
 * @param inputs an empty folder for a copy of the case's files
 * @param directory what stands for {@link #DIRECTORY} in them
 */
public record CaseRunner(Path inputs, String directory, Function<List<String>, Printed> host) {
  /** The database directory a case is written for. Each run gives it another name. */
  public static final String DIRECTORY = "case_dir";

  /** The first step whose answer is not the case's. Those after it would start from elsewhere. */
  public Optional<String> check(Case tested, Path folder) throws IOException {
    copy(folder, inputs, directory);
    for (Step step : tested.steps()) {
      Optional<String> difference = check(step);
      if (difference.isPresent()) {
        return difference;
      }
    }
    return Optional.empty();
  }

  /** The steps of the case with the host's answers. */
  List<Step> record(Case written, Path folder) throws IOException {
    copy(folder, inputs, directory);
    return written.steps().stream().map(step -> answered(step, ask(command(step)))).toList();
  }

  static void copy(Path folder, Path into, String directory) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = into.resolve(folder.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.writeString(copy, Files.readString(file).replace(DIRECTORY, directory));
      }
    }
  }

  private Optional<String> check(Step step) {
    List<String> command = command(step);
    Optional<String> difference = Difference.between(step, answered(step, ask(command)));
    if (difference.isEmpty() && step.statements() != null && command.contains("--auto-approve")) {
      var nothing = new Step("the plan after " + step.run(), "", null, null, null);
      return Difference.between(nothing, answered(nothing, ask(Scope.asDryRun(command))));
    }
    return difference;
  }

  /** Hosts word a refusal differently, so its answer is which of the asked words it holds. */
  private static Step answered(Step asked, Printed printed) {
    if (asked.findings() != null && (printed.status() == 0 || !printed.findings().isEmpty())) {
      return new Step(asked.run(), null, null, null, printed.findings());
    }
    if (printed.status() == 0) {
      String statements = String.join("\n", printed.statements());
      return new Step(asked.run(), statements.isEmpty() ? "" : statements + "\n", null, null, null);
    }
    String said = (printed.out() + printed.err()).strip();
    List<String> words = Objects.requireNonNullElse(asked.refused(), List.of());
    return new Step(asked.run(), null, words.stream().filter(said::contains).toList(), said, null);
  }

  private List<String> command(Step step) {
    return Stream.of(step.run().split(" +")).map(this::argument).toList();
  }

  private String argument(String word) {
    Path input = inputs.resolve(word);
    return Files.exists(input) ? input.toString() : word;
  }

  private Printed ask(List<String> command) {
    return host.apply(command).replace(directory, DIRECTORY).replace(inputs + "/", "");
  }
}
