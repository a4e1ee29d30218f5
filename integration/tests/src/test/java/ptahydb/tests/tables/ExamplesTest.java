package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ptahydb.tests.harness.Project;

/**
 * Each folder of examples/tables is a schema in its stages, applied in the order of their names.
 */
class ExamplesTest {
  private static final Path EXAMPLES = Project.ROOT.resolve("examples/tables");

  static List<String> folders() throws IOException {
    return in(EXAMPLES).stream()
        .filter(Files::isDirectory)
        .map(folder -> folder.getFileName().toString())
        .toList();
  }

  @ParameterizedTest
  @MethodSource("folders")
  void eachStageConvergesAndSoDoesItsExport(String folder) throws IOException {
    assertThat(Files.readString(EXAMPLES.resolve("README.md"))).contains("`" + folder + "`");
    try (var rig = folder.equals("tiers") ? new Rig(Rig.NEWEST, Rig.TIERING) : new Rig()) {
      for (Path stage : in(EXAMPLES.resolve(folder))) {
        rig.apply(Rig.load(rig.target(), stage), folder.equals("rebuild"));
      }
      Map<String, Facts> held = HeldFacts.ofAll(rig.operator);
      String export = rig.export();

      rig.apply("{}");
      rig.operator.runEach(List.of(export));
      assertThat(HeldFacts.ofAll(rig.operator)).as(export).isEqualTo(held);
    }
  }

  private static List<Path> in(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }
}
