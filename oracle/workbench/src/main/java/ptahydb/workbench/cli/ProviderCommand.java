package ptahydb.workbench.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import ptahydb.workbench.Failure;
import ptahydb.workbench.Progress;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.Host;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.launch.Manifest;
import ptahydb.workbench.launch.Manifest.Installation;
import ptahydb.workbench.launch.SandboxProcess;

/** The flags every command has, and the lifetime of the processes it needs. */
abstract class ProviderCommand implements Runnable {

  private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(5);
  private static final String SCHEME_END = "://";

  @Spec CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--provider-config",
      paramLabel = "FILE",
      description = "The provider manifest (default: the one bin/package wrote).")
  Optional<Path> manifest = Optional.empty();

  @Option(
      names = {"--dialect", "--provider-engine"},
      paramLabel = "ENGINE",
      description = "The engine, where no URL names it.")
  Optional<String> dialect = Optional.empty();

  @Option(
      names = "--server-version",
      paramLabel = "VERSION",
      description = "The server release to plan for without a database, or of the sandbox.")
  Optional<String> serverVersion = Optional.empty();

  @Option(
      names = "--trace",
      paramLabel = "DIR",
      description = "Write each request and reply there as text.")
  Optional<Path> trace = Optional.empty();

  PrintWriter out() {
    return spec.commandLine().getOut();
  }

  void printStatements(List<String> statements) {
    for (int i = 0; i < statements.size(); i++) {
      out().println("-- Statement " + (i + 1) + "/" + statements.size());
      out().println(statements.get(i));
      out().println();
    }
  }

  void offline(Consumer<Target> work) {
    withHost(Optional.empty(), host -> work.accept(Target.offline(host, serverVersion)));
  }

  /** Without an address, the database is a sandbox that lasts as long as the work. */
  void connected(Optional<String> address, Consumer<DatabaseSession> work) {
    BiConsumer<Host, String> session =
        (host, url) -> {
          try (DatabaseSession opened = DatabaseSession.open(host, url)) {
            work.accept(opened);
          }
        };
    if (address.isPresent()) {
      if (serverVersion.isPresent()) {
        throw new Failure("--server-version does not go with --db-url: the server states its own");
      }
      withHost(address, host -> session.accept(host, address.get()));
      return;
    }
    try (SandboxProcess sandbox = new SandboxProcess(serverVersion)) {
      progress()
          .note("No --db-url: using an empty in-memory sandbox, which ends with this command.");
      withHost(Optional.empty(), host -> session.accept(host, sandbox.address()));
    }
  }

  void withHost(Optional<String> address, Consumer<Host> work) {
    Installation installation =
        Manifest.read(
                manifest
                    .or(() ->
                        Optional.ofNullable(System.getProperty("workbench.providers"))
                            .map(Path::of))
                    .orElseThrow(() -> new Failure("no provider: pass --provider-config")))
            .select(address.map(ProviderCommand::scheme).or(() -> dialect));
    if (!dialect.map(installation::serves).orElse(true)) {
      throw new Failure("--dialect and the database URL name different engines");
    }
    Workbench workbench = (Workbench) spec.root().userObject();
    workbench.launcher.serve(
        installation,
        (channel, limit) -> work.accept(new Host(channel, installation, limit, trace, progress())));
  }

  static boolean isUrl(String text) {
    return text.matches("[a-zA-Z][\\w+.-]*" + SCHEME_END + "(?s).*");
  }

  /** The rest of an address may hold a password, so no message quotes it. */
  private static String scheme(String address) {
    if (!isUrl(address)) {
      throw new Failure("a database URL starts with its engine, as in ydb://localhost:2136/local");
    }
    return address.substring(0, address.indexOf(SCHEME_END));
  }

  private Progress progress() {
    return new Progress(spec.commandLine().getErr(), PROGRESS_INTERVAL);
  }
}
