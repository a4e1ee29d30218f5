package ptahydb.tests.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ptahydb.tests.harness.Database;
import ptahydb.tests.harness.LiveTest;
import ptahydb.tests.harness.Outcome;
import ptahydb.tests.harness.Project;
import ptahydb.workbench.Main;

/** What is the workbench's own, and so never runs under Ptah: its prompt, traces and output. */
class WorkbenchTest {
  private static final Path SHOP = Project.ROOT.resolve("examples/shop/schema.yaml");

  @LiveTest(wholeDatabase = true)
  void appliesOnlyAfterAnExactYes(Database database) {
    Object[] apply = {"apply", "--schema-file", SHOP, "--db-url", database.url()};

    assertThat(schema("yes\n", apply).out()).endsWith("Schema apply canceled.\n");
    Outcome unanswered = schema("", apply);
    assertThat(unanswered.status()).isOne();
    assertThat(unanswered.err()).contains("pass --auto-approve");

    // Only an apply that still had work to do plans again.
    assertThat(schema("YES\r\n", apply).out()).contains("Second plan: Schema is synced");
  }

  @LiveTest(wholeDatabase = true)
  void anInspectionSavedWithABomAndCrlfDeclaresTheSameDatabase(
      Database database, @TempDir Path directory) throws IOException {
    assertThat(database.apply(SHOP)).isNotEmpty();
    Outcome inspected = schema("", "inspect", "--db-url", database.url());
    assertThat(inspected.err().lines())
        .singleElement()
        .asString()
        .contains("roles because the cluster made them");

    Path saved = directory.resolve("saved.yql");
    Files.writeString(saved, "\uFEFF" + inspected.out().replace("\n", "\r\n"));
    assertThat(database.plan(saved)).isEmpty();
  }

  @Test
  void tracesEachCallOfAComparisonInOrder(@TempDir Path trace) throws IOException {
    assertThat(schema("", "diff", "--from", SHOP, "--to", SHOP, "--trace", trace).statements())
        .isEmpty();

    try (Stream<Path> files = Files.list(trace)) {
      assertThat(files.sorted().map(file -> file.getFileName().toString().substring(4)))
          .containsSubsequence(
              "Describe.reply.txt",
              "Describe.request.txt",
              "ProjectTableCreations.request.txt",
              "ValidateSchema.request.txt",
              "PrepareTables.request.txt",
              "CompareModels.request.txt",
              "ReadColumnDefaults.request.txt",
              "CompareColumns.request.txt");
    }
  }

  private static Outcome schema(String input, Object... arguments) {
    String[] command =
        Stream.of(
                Stream.of("schema"),
                Stream.of(arguments),
                Stream.of("--provider-config", Project.manifest()))
            .flatMap(words -> words.map(Object::toString))
            .toArray(String[]::new);
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int status = Main.run(command, new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
