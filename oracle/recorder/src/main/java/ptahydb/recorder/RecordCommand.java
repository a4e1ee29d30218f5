package ptahydb.recorder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import ptahydb.workbench.Failure;
import ptahydb.workbench.launch.Manifest;

@Command(name = "record", description = "Write a host's answers beside each case.")
final class RecordCommand extends CorpusCommand {
  @Option(
      names = "--host",
      paramLabel = "PATH",
      required = true,
      description = "A Ptah binary, or a checkout, which Go then builds.")
  Path host = Path.of("");

  @Option(
      names = "--provider-config",
      paramLabel = "FILE",
      description = "The provider it is to use (default: its built-in or installed one).")
  Optional<Path> manifest = Optional.empty();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Write a copy of the cases there, with the answers, instead.")
  Optional<Path> copy = Optional.empty();

  @Override
  public Integer call() throws IOException {
    try (var scratch = new Scratch()) {
      recordWith(
          Files.isDirectory(host)
              ? build(scratch.folder().resolve("ptah"))
              : host.toAbsolutePath());
    }
    return 0;
  }

  private void recordWith(Path binary) throws IOException {
    var origin = new Case.Origin(origin(binary), null);
    walk(
        command -> Printed.by(new ProcessBuilder(commandLine(binary, command))),
        (name, folder, written, runner) -> {
          var recorded =
              new Case(
                  written.about(),
                  origin,
                  written.database(),
                  written.since(),
                  null,
                  runner.record(written, folder));
          Path place = copy.map(root -> root.resolve(name)).orElse(folder);
          if (copy.isPresent()) {
            CaseRunner.copy(folder, place, CaseRunner.DIRECTORY);
          }
          Files.writeString(place.resolve(Case.RECORDED), recorded.yaml());
          out().println(name + ": recorded");
        });
    out().println("Recorded from " + origin.recordedFrom());
  }

  private List<String> commandLine(Path binary, List<String> command) {
    var line = new ArrayList<>(command);
    line.addFirst(binary.toString());
    manifest.ifPresent(file -> line.addAll(List.of("--provider-config", file.toString())));
    return line;
  }

  /** The address may hold a password, so the origin leaves it out. */
  private String origin(Path binary) {
    String version = succeed(new ProcessBuilder(binary.toString(), "version"));
    String provider =
        manifest
            .map(file -> Manifest.read(file).select(Optional.empty()))
            .map(chosen -> "the provider with SHA-256 " + chosen.sha256())
            .orElse("its default provider");
    return "%s; with %s; against %s%s"
        .formatted(
            String.join(", ", version.strip().lines().toList()),
            provider,
            database.isPresent() ? "the server of --db-url" : "the sandbox",
            serverVersion.map(" "::concat).orElse(""));
  }

  private Path build(Path binary) {
    succeed(
        new ProcessBuilder("go", "build", "-o", binary.toString(), "./cmd/ptah")
            .directory(host.toFile()));
    return binary;
  }

  private static String succeed(ProcessBuilder command) {
    Printed printed = Printed.by(command);
    if (printed.status() != 0) {
      throw new Failure("%s failed: %s", String.join(" ", command.command()), printed.err());
    }
    return printed.out();
  }
}
