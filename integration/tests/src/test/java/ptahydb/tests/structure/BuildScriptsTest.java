package ptahydb.tests.structure;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ptahydb.tests.harness.Outcome;
import ptahydb.tests.harness.Project;

/** The functions of bin/lib, on a made-up checkout. */
class BuildScriptsTest {

  @Test
  void cleaningRemovesOnlyWhatMavenBuilt(@TempDir Path parent) throws IOException {
    Path checkout = parent.resolve("target");
    List<String> built = List.of("target/a", "codegen/target/a", "oracle/workbench/target/a");
    List<String> kept =
        List.of(
            "pom.xml",
            "codegen/pom.xml",
            "oracle/workbench/pom.xml",
            "proto/pom.xml",
            "proto/target/a",
            "examples/target/schema.yaml");
    for (List<String> files : List.of(built, kept)) {
      for (String file : files) {
        Files.createDirectories(checkout.resolve(file).getParent());
        Files.createFile(checkout.resolve(file));
      }
    }

    Outcome outcome =
        Outcome.of(
            new ProcessBuilder(
                "bash",
                "-euc",
                "source \"$0\"; root=$1; discard_earlier_results",
                Project.ROOT.resolve("bin/lib/build.sh").toString(),
                checkout.toString()));

    assertThat(outcome).isEqualTo(new Outcome(0, "", ""));
    assertThat(built).allSatisfy(file -> assertThat(checkout.resolve(file)).doesNotExist());
    assertThat(kept).allSatisfy(file -> assertThat(checkout.resolve(file)).exists());
  }
}
