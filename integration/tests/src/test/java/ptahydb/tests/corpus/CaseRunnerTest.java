package ptahydb.tests.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.recorder.Case;
import ptahydb.recorder.CaseRunner;
import ptahydb.recorder.Printed;

/** The runner against scripted hosts: a wrong answer of each kind must fail. */
class CaseRunnerTest {
  private static final String APPLY =
      "{run: apply s.yaml --auto-approve, statements: 'DROP TABLE `case_dir/t`;'}";
  private static final String REFUSE = "{run: validate s.yaml, refused: [price]}";
  private static final Printed DROP = new Printed(0, "Plan:\n-- why\nDROP TABLE `own/t`;\n", "");
  private static final Printed NOTHING = new Printed(0, "No changes.\n", "");

  @TempDir Path folder;
  @TempDir Path inputs;
  private final List<List<String>> commands = new ArrayList<>();

  @Test
  void aStepRunsOnACopyInItsOwnDirectoryAndIsPlannedAgain() throws IOException {
    assertThat(run(APPLY, DROP, NOTHING)).isEmpty();

    Path copy = inputs.resolve("s.yaml");
    assertThat(copy).hasContent("schema: own");
    assertThat(commands)
        .containsExactly(
            List.of("apply", copy.toString(), "--auto-approve"),
            List.of("apply", copy.toString(), "--dry-run"));
  }

  @Test
  void wrongAnswersFail() throws IOException {
    assertFails("DROP TABLE", APPLY, NOTHING);
    assertFails("the plan after", APPLY, DROP, DROP);
    assertFails("exit status", APPLY, new Printed(1, DROP.out(), ""));
    assertFails("exit status", REFUSE, new Printed(0, "price", ""));
    assertFails("a.sql:2", "{run: lint, findings: ['a.sql:2: YD1']}", NOTHING);
    assertFails("exit status", "{run: lint, findings: []}", new Printed(1, "", "no such file"));
    assertFails("price", REFUSE, new Printed(1, "", "some other cause"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {written_from: [a]}                   | {run: x}                 | statements or refused
          {written_from: [a]}                   | {run: x, refused: []}    | what the refusal names
          {written_from: [a]}                   | {run: x, statement: y}   | statements or refused
          {}                                    | {run: x, statements: y}  | recorded_from or
          {written_from: [a], recorded_from: b} | {run: x, statements: y}  | recorded_from or
          """)
  void aCaseThatChecksNothingOrHidesItsOriginIsMalformed(String origin, String step, String rule) {
    assertThatThrownBy(() -> parse(origin, step)).hasMessageContaining(rule);
  }

  private void assertFails(String cause, String step, Printed... answers) throws IOException {
    assertThat(run(step, answers)).get().asString().contains(cause);
  }

  private Optional<String> run(String step, Printed... answers) throws IOException {
    Files.writeString(folder.resolve("s.yaml"), "schema: case_dir");
    var script = List.of(answers).iterator();
    return new CaseRunner(
            inputs,
            "own",
            command -> {
              commands.add(command);
              return script.next();
            })
        .check(parse("{written_from: [a]}", step), folder);
  }

  private static Case parse(String origin, String step) {
    return Case.parse("{about: a, answers: " + origin + ", steps: [" + step + "]}");
  }
}
