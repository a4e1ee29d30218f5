package ptahydb.recorder;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import ptahydb.workbench.Failure;
import ptahydb.workbench.launch.SandboxProcess;

/** A walk over the corpus that gives each case a runner, with a directory of one server. */
abstract class CorpusCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--corpus",
      paramLabel = "DIR",
      defaultValue = "${sys:oracle.corpus}",
      description = "The cases (default: the project's).")
  Path corpus = Path.of("");

  @Option(
      names = "--db-url",
      paramLabel = "URL",
      description =
          "A disposable server; each case leaves a directory under ptah_test there"
              + " (default: a sandbox).")
  Optional<String> database = Optional.empty();

  @Option(
      names = "--server-version",
      paramLabel = "VERSION",
      description = "The version of that server, if it is older than the newest release line.")
  Optional<String> serverVersion = Optional.empty();

  interface Visit {
    void to(String name, Path folder, Case written, CaseRunner runner) throws IOException;
  }

  PrintWriter out() {
    return spec.commandLine().getOut();
  }

  void walk(Function<List<String>, Printed> host, Visit visit) throws IOException {
    if (database.isPresent()) {
      walk(database.get(), host, visit);
      return;
    }
    try (var sandbox = new SandboxProcess(serverVersion)) {
      walk(sandbox.address(), host, visit);
    }
  }

  private void walk(String url, Function<List<String>, Printed> host, Visit visit)
      throws IOException {
    List<Path> folders = Case.foldersUnder(corpus);
    if (folders.isEmpty()) {
      throw new Failure("%s holds no %s", corpus, Case.WRITTEN);
    }
    for (Path folder : folders) {
      String name = corpus.relativize(folder).toString();
      Case written = Case.read(folder.resolve(Case.WRITTEN));
      if (written.database() && !serverVersion.map(written::runsOn).orElse(true)) {
        out().printf("%s: skipped, since it needs YDB %s%n", name, written.since());
        continue;
      }
      Scope scope = Scope.newDirectoryIn(url);
      try (var scratch = new Scratch()) {
        Path inputs = scratch.folder();
        visit.to(
            name,
            folder,
            written,
            written.database()
                ? new CaseRunner(inputs, scope.directory(), host.compose(scope::confine))
                : new CaseRunner(inputs, CaseRunner.DIRECTORY, host));
      }
    }
  }
}
