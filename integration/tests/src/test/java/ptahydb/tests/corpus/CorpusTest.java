package ptahydb.tests.corpus;

import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import ptahydb.recorder.Case;
import ptahydb.recorder.CaseRunner;
import ptahydb.tests.harness.Database;
import ptahydb.tests.harness.Host;
import ptahydb.tests.harness.Outcome;
import ptahydb.tests.harness.Project;
import ptahydb.tests.harness.Server;

/** Runs every case under corpus/, or those under the folder that -Dcorpus names. */
class CorpusTest {
  private static final Path CORPUS = Project.ROOT.resolve("corpus");

  @TempDir Path scratch;

  @TestFactory
  List<DynamicTest> cases() throws IOException {
    var tests = new ArrayList<DynamicTest>();
    for (Path folder : Case.foldersUnder(CORPUS.resolve(System.getProperty("corpus", "")))) {
      String name = CORPUS.relativize(folder).toString();
      Case tested = Case.read(folder.resolve(Case.WRITTEN));
      if (!tested.database()) {
        tests.add(test(name, () -> runOffline(tested, folder)));
        continue;
      }
      for (Server server : Server.all()) {
        tests.add(test(name + " on " + server, () -> runOn(server, tested, folder)));
      }
    }
    return tests;
  }

  private void runOffline(Case tested, Path folder) throws IOException {
    check(tested, folder, CaseRunner.DIRECTORY, Host::run);
  }

  private void runOn(Server server, Case tested, Path folder) throws IOException {
    assumeTrue(server.version().map(tested::runsOn).orElse(true), "needs YDB " + tested.since());
    try (Database database = server.newDirectory()) {
      check(tested, folder, database.directory(), database::run);
    }
  }

  private void check(
      Case tested, Path folder, String directory, Function<List<String>, Outcome> host)
      throws IOException {
    Path inputs = Files.createTempDirectory(scratch, "case");
    new CaseRunner(inputs, directory, host.andThen(Outcome::printed))
        .check(tested, folder)
        .ifPresent(Assertions::fail);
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
