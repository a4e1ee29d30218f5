package ptahydb.tests.corpus;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import ptahydb.tests.harness.Database;
import ptahydb.tests.harness.Host;
import ptahydb.tests.harness.Project;
import ptahydb.tests.harness.Server;

/** Runs every case under corpus/, or those under the folder that -Dcorpus names. */
class CorpusTest {
  private static final Path CORPUS = Project.ROOT.resolve("corpus");

  @TempDir Path scratch;

  @TestFactory
  List<DynamicTest> cases() throws IOException {
    var tests = new ArrayList<DynamicTest>();
    try (Stream<Path> files = Files.walk(CORPUS.resolve(System.getProperty("corpus", "")))) {
      for (Path file : files.filter(path -> path.endsWith(Case.FILE_NAME)).sorted().toList()) {
        Path folder = file.getParent();
        String name = CORPUS.relativize(folder).toString();
        Case tested = Case.read(file);
        if (!tested.database()) {
          tests.add(test(name, () -> runOffline(tested, folder)));
          continue;
        }
        for (Server server : Server.all()) {
          tests.add(test(name + " on " + server, () -> runOn(server, tested, folder)));
        }
      }
    }
    return tests;
  }

  private void runOffline(Case tested, Path folder) throws IOException {
    new CaseRunner(newInputs(), CaseRunner.DIRECTORY, Host::run).run(tested, folder);
  }

  private void runOn(Server server, Case tested, Path folder) throws IOException {
    if (tested.since() != null) {
      server.assumeAtLeast(tested.since());
    }
    try (Database database = server.newDirectory()) {
      new CaseRunner(newInputs(), database.directory(), database::run).run(tested, folder);
    }
  }

  private Path newInputs() throws IOException {
    return Files.createTempDirectory(scratch, "case");
  }

  /** Surefire reports a dynamic test by its number, so the failure carries the name. */
  private static DynamicTest test(String name, Executable body) {
    return dynamicTest(
        name,
        () -> {
          try {
            body.execute();
          } catch (AssertionError failure) {
            throw new AssertionError("corpus/" + name + ": " + failure.getMessage(), failure);
          }
        });
  }
}
