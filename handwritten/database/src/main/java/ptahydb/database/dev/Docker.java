package ptahydb.database.dev;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ptahydb.kernel.Reason.term;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ptahydb.kernel.Refusal;

/** The docker command, with a daemon on this machine. What it prints makes no reason. */
final class Docker {
  private static final Duration QUICK = Duration.ofMinutes(1);

  /** A first run pulls the image, within the ten minutes that Ptah waits. */
  private static final Duration PULLING = Duration.ofMinutes(9);

  private static final Pattern LOCAL_DAEMON =
      Pattern.compile("(unix|npipe|fd)://.*|tcp://(localhost|127(\\.\\d+){3}|\\[::1])(:\\d+)?/?");
  private static final Pattern PUBLISHED = Pattern.compile("(?m)^127\\.0\\.0\\.1:(\\d{1,5})$");

  private final Path command;
  private final Map<String, String> environment;

  private Docker(Path command, Map<String, String> environment) {
    this.command = command;
    this.environment = environment;
  }

  static Docker find(Map<String, String> environment) {
    // With no PATH, Java would look in the working directory, which holds the operator's files.
    Path command =
        Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1))
            .map(directory -> Path.of(directory, "docker"))
            .filter(
                file -> file.isAbsolute() && Files.isRegularFile(file) && Files.isExecutable(file))
            .findFirst()
            .orElseThrow(() ->
                Refusal.unavailable(
                    "there is no docker command on the provider's PATH; install Docker, and set PATH in the manifest's environment"));
    var docker = new Docker(command, environment);
    docker.requireLocalDaemon();
    if (docker.output(QUICK, "info", "--format", "{{.ServerVersion}}").isEmpty()) {
      throw Refusal.unavailable(
          "the Docker daemon does not answer docker info; start it, or set DOCKER_HOST or DOCKER_CONTEXT in the manifest's environment");
    }
    return docker;
  }

  /** Releases of docker differ on which of the two variables wins, so both must be local. */
  private void requireLocalDaemon() {
    String host = environment.getOrDefault("DOCKER_HOST", "");
    if (!host.isBlank()) {
      requireLocal(host);
    }
    if (host.isBlank() || !environment.getOrDefault("DOCKER_CONTEXT", "").isBlank()) {
      requireLocal(
          output(QUICK, "context", "inspect", "--format", "{{.Endpoints.docker.Host}}")
              .orElseThrow(() ->
                  Refusal.unavailable(
                      "docker context inspect does not say where the daemon runs; set DOCKER_HOST in the manifest's environment")));
    }
  }

  private static void requireLocal(String endpoint) {
    if (!LOCAL_DAEMON.matcher(endpoint.strip()).matches()) {
      throw Refusal.unsupported(
          "the Docker daemon runs on another machine, and local-ydb takes every connection without a credential; use a daemon on this one, or a ydb:// dev URL");
    }
  }

  /** Whether it started. The container's port is published on loopback alone. */
  boolean start(String container, String image, int port, String variable) {
    return output(
            PULLING,
            "run",
            "--detach",
            "--rm",
            "--name",
            container,
            "--label",
            "ptah-dev=1",
            "--publish",
            "127.0.0.1::" + port,
            "--env",
            variable,
            image)
        .isPresent();
  }

  /** Where a port is published, for as long as the container runs. */
  Optional<Integer> published(String container, int port) {
    return output(QUICK, "port", container, port + "/tcp")
        .flatMap(lines -> PUBLISHED.matcher(lines).results().findFirst())
        .map(found -> Integer.valueOf(found.group(1)));
  }

  /** Whether the container is gone. */
  boolean remove(String container) {
    return output(QUICK, "rm", "--force", "--volumes", container).isPresent()
        || output(QUICK, "ps", "--all", "--quiet", "--filter", "name=" + container)
            .filter(String::isBlank)
            .isPresent();
  }

  /** What a command printed, if it succeeded. Its errors go to the provider's log. */
  private Optional<String> output(Duration limit, String... arguments) {
    List<String> line = new ArrayList<>(List.of(arguments));
    line.addFirst(command.toString());
    var builder = new ProcessBuilder(line);
    builder.environment().clear();
    builder.environment().putAll(environment);
    try {
      Process process = builder.start();
      try {
        process.getOutputStream().close();
        // Not inherited: Ptah waits until nothing holds the provider's own streams open.
        Thread.ofPlatform()
            .daemon()
            .start(new FutureTask<>(() -> process.getErrorStream().transferTo(System.err)));
        var printed = new FutureTask<>(process.getInputStream()::readAllBytes);
        Thread.ofPlatform().daemon().start(printed);
        byte[] bytes = printed.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        return process.waitFor(limit) && process.exitValue() == 0
            ? Optional.of(new String(bytes, UTF_8))
            : Optional.empty();
      } finally {
        process.destroyForcibly();
      }
    } catch (IOException | ExecutionException | TimeoutException _) {
      return Optional.empty();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw Refusal.unavailable("docker %s was cancelled", term(arguments[0]));
    }
  }
}
