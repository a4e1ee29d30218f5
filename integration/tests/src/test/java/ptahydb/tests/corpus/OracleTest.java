package ptahydb.tests.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ptahydb.recorder.Case;
import ptahydb.tests.harness.Outcome;
import ptahydb.tests.harness.Project;

/** bin/oracle, with the workbench in the place of a host. */
class OracleTest {
  @TempDir Path scratch;

  @Test
  void whatWasRecordedChecksAndAnAlteredAnswerDoesNot() throws IOException {
    Path corpus = Files.createDirectories(scratch.resolve("corpus/one")).getParent();
    Files.writeString(corpus.resolve("one/s.yaml"), "topics: {clicks: {schema: case_dir}}");
    Files.writeString(corpus.resolve("one/bad.yaml"), "topics: {clicks: {colour: red}}");
    Files.writeString(
        corpus.resolve("one/case.yaml"),
        """
        about: The written answers are wrong, so only a recording can pass.
        answers: {written_from: [Topics]}
        database: true
        steps:
          - {run: schema apply --schema-file s.yaml --auto-approve, statements: ""}
          - {run: schema apply --schema-file bad.yaml --dry-run, refused: [colour, unsaid]}
        """);
    Path out = scratch.resolve("out");
    Path recording = out.resolve("one").resolve(Case.RECORDED);

    Outcome recorded =
        oracle("record", "--host", script("workbench"), "--corpus", corpus, "--out", out);

    assertThat(recorded.status()).as("%s", recorded).isZero();
    assertThat(corpus.resolve("one").resolve(Case.RECORDED)).doesNotExist();
    Case answers = Case.read(recording);
    assertThat(answers.answers().recordedFrom()).contains("workbench", "the sandbox");
    assertThat(answers.steps().getFirst().statements())
        .isEqualTo("CREATE TOPIC `case_dir/clicks`;\n");
    assertThat(answers.steps().getLast().refused()).containsExactly("colour");

    String altered = Files.readString(recording).replace("/clicks`", "/views`");
    for (String name : List.of("altered", "deliberate")) {
      Files.createDirectory(out.resolve(name));
      Files.writeString(out.resolve(name).resolve(Case.RECORDED), altered);
      for (String file : List.of("s.yaml", Case.WRITTEN)) {
        Files.copy(corpus.resolve("one").resolve(file), out.resolve(name).resolve(file));
      }
    }
    Files.writeString(
        out.resolve("deliberate/case.yaml"), "differs: Saved plans", StandardOpenOption.APPEND);

    Outcome checked = oracle("check", "--corpus", out);

    assertThat(checked.status()).as("%s", checked).isEqualTo(1);
    assertThat(checked.out())
        .contains(
            "altered: - is the answer recorded from",
            "- CREATE TOPIC `case_dir/views`;",
            "+ CREATE TOPIC `case_dir/clicks`;",
            "deliberate: on purpose",
            "3 cases (3 recorded, 0 written): 1 agree, 1 differ on purpose, 1 differ");
  }

  @Test
  void aDeliberateDifferenceIsOneThatTheManualLists() throws IOException {
    String listed = Files.readString(Project.ROOT.resolve("docs/differences.md"));
    for (Path folder : Case.foldersUnder(Project.ROOT.resolve("corpus"))) {
      Case written = Case.read(folder.resolve(Case.WRITTEN));
      assertThat(written.answers().writtenFrom()).as("%s", folder).isNotEmpty();
      if (written.differs() != null) {
        assertThat(listed).as("%s", folder).contains("\n| " + written.differs() + " |");
      }
    }
  }

  private static Outcome oracle(Object... arguments) {
    var command = new ArrayList<>(List.of(script("oracle").toString()));
    List.of(arguments).forEach(argument -> command.add(argument.toString()));
    return Outcome.of(new ProcessBuilder(command));
  }

  private static Path script(String name) {
    return Project.ROOT.resolve("bin").resolve(name);
  }
}
