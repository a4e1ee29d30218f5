package ptahydb.workbench.cli;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ptahydb.workbench.Failure;
import ptahydb.workbench.TextFiles;
import ptahydb.workbench.migrate.Checks;

@Command(name = "verify", description = "Run the +ptah check assertions of some files, read-only.")
final class VerifyCommand extends ProviderCommand {
  @Mixin Flags.Database database = new Flags.Database();

  @Option(
      names = "--checks",
      required = true,
      paramLabel = "PATH",
      description = "A .sql file, or a directory of them.")
  Path checks = Path.of("");

  @Override
  public void run() {
    List<Path> files = Files.isDirectory(checks) ? TextFiles.sqlFiles(checks, 1) : List.of(checks);
    connected(
        database.url,
        session -> {
          List<Checks.Verdict> verdicts =
              files.stream().flatMap(file -> Checks.verify(session, file).stream()).toList();
          verdicts.forEach(verdict -> out().println(verdict.line()));
          if (verdicts.isEmpty()) {
            throw new Failure("not verified: %s holds no +ptah check", checks);
          }
          Map<Checks.Status, Long> counts = new EnumMap<>(Checks.Status.class);
          verdicts.forEach(verdict -> counts.merge(verdict.status(), 1L, Long::sum));
          Checks.Status worst = Collections.max(counts.keySet());
          String verdict =
              Stream.of(Checks.Status.values())
                  .map(status -> counts.getOrDefault(status, 0L) + " " + status)
                  .collect(joining(", ", worst + " (", " of " + verdicts.size() + ")"));
          out().println("Verdict: " + verdict);
          if (worst != Checks.Status.VERIFIED) {
            throw new Failure("%s", verdict);
          }
        });
  }
}
