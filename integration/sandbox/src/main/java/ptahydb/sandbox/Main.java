package ptahydb.sandbox;

import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.fault.Fault;

/** Runs the sandbox as a process. */
@Command(
    name = "sandbox",
    description = "Serves an in-memory stand-in for YDB on loopback, with the database /local.",
    showDefaultValues = true,
    sortOptions = false)
public final class Main implements Callable<Integer> {
  @Option(names = "--port", paramLabel = "N", description = "The gRPC port; 0 takes any free one.")
  private int port = 2136;

  @Option(
      names = "--latency-ms",
      paramLabel = "N",
      description = "The delay before each request is handled.")
  private int latencyMillis;

  @Option(names = "--server-version", paramLabel = "V", description = "The version to play.")
  private String version = "26.2.1.14";

  @Option(
      names = "--flag",
      paramLabel = "Name=true",
      description = "Sets a feature flag.",
      showDefaultValue = CommandLine.Help.Visibility.NEVER)
  private final Map<String, Boolean> flags = new HashMap<>();

  @Option(
      names = "--user",
      paramLabel = "name=password",
      description = "Adds a user, and refuses anonymous calls.",
      showDefaultValue = CommandLine.Help.Visibility.NEVER)
  private final Map<String, String> users = new HashMap<>();

  @Option(
      names = "--token",
      paramLabel = "name=token",
      description = "Takes a token for a user, and refuses anonymous calls.",
      showDefaultValue = CommandLine.Help.Visibility.NEVER)
  private final Map<String, String> tokens = new HashMap<>();

  @Option(
      names = "--tls",
      arity = "2",
      paramLabel = "CHAIN KEY",
      hideParamSyntax = true,
      description = "Serves both ports under TLS, from two PEM files.",
      showDefaultValue = CommandLine.Help.Visibility.NEVER)
  private final List<Path> tls = new ArrayList<>();

  @Option(
      names = "--schema-quota",
      paramLabel = "N",
      description = "Allows N scheme operations a minute; 0 sets no limit.")
  private int schemaQuota;

  @Option(names = "--build-ms", paramLabel = "N", description = "How long an index build takes.")
  private int buildMillis;

  @Option(
      names = "--fault",
      paramLabel = "N=FAULT",
      description = "Fails the Nth request, as in 40=drop-after or 7=refuse:OVERLOADED.",
      showDefaultValue = CommandLine.Help.Visibility.NEVER)
  private final Map<Long, String> faults = new HashMap<>();

  @Option(names = "--exit-with-stdin", description = "Stops when standard input ends.")
  private boolean exitWithStdin;

  @Option(names = "--help", usageHelp = true, description = "Shows this text.")
  boolean help;

  private Main() {}

  public static void main(String[] args) {
    var command = new CommandLine(new Main());
    command.setParameterExceptionHandler((error, _) -> refuse(error.getMessage()));
    command.setExecutionExceptionHandler((error, _, _) -> refuse(error.getMessage()));
    System.exit(command.execute(args));
  }

  @Override
  public Integer call() throws InterruptedException {
    if (latencyMillis < 0 || buildMillis < 0 || schemaQuota < 0) {
      return refuse("--latency-ms, --build-ms and --schema-quota cannot be negative");
    }
    var options =
        new Sandbox.Options(
            port,
            Release.of(version, flags),
            Duration.ofMillis(latencyMillis),
            users,
            tls.isEmpty()
                ? new Listeners.Plain()
                : Listeners.Tls.of(tls.getFirst(), tls.getLast()));
    try (var sandbox = new Sandbox(options)) {
      tokens.forEach(sandbox.accounts()::accept);
      control(sandbox.controls());
      System.out.println("sandbox ready: " + sandbox.url());
      if (exitWithStdin) {
        System.in.transferTo(OutputStream.nullOutputStream());
      } else {
        Thread.currentThread().join();
      }
      return 0;
    } catch (IOException error) {
      return refuse(
          "cannot serve on port " + port + ": " + Throwables.getRootCause(error).getMessage());
    }
  }

  private void control(Controls controls) {
    controls.slowBuilds(Duration.ofMillis(buildMillis));
    if (schemaQuota > 0) {
      controls.limitSchemeOperations(schemaQuota, Duration.ofMinutes(1));
    }
    Map<Long, Fault> planned = Map.copyOf(Maps.transformValues(faults, Fault::parse));
    var requests = new AtomicLong();
    controls.interfere(request ->
        request.isKeepalive()
            ? Fault.NONE
            : planned.getOrDefault(requests.incrementAndGet(), Fault.NONE));
  }

  private static int refuse(@Nullable String cause) {
    System.err.println("sandbox: " + cause);
    return CommandLine.ExitCode.USAGE;
  }
}
