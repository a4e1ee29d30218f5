package ptahydb.tests.harness;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import ptahydb.sandbox.Sandbox;
import ptahydb.sandbox.core.Release;

/** A server the live tests run against. It starts when the first of them needs it. */
public final class Server {
  private static final List<String> IMAGE_VERSIONS = List.of("25.1.4.7", "26.2.1.14");
  private static final int GRPC_PORT = 2136;
  private static final int MONITORING_PORT = 8765;

  /** bin/test prints this file in its summary. */
  private static final Path SUMMARY =
      Project.ROOT.resolve("integration/tests/target/live-targets.txt");

  private static List<Server> chosen;

  /** One running server. The one that tests have in common ends with the JVM. */
  private record Instance(String url, Runnable stop) {}

  private final String name;
  private final Optional<String> version;
  private final boolean disposable;
  private final Supplier<Instance> starter;
  private Instance common;

  private Server(
      String name, Optional<String> version, boolean disposable, Supplier<Instance> starter) {
    this.name = name;
    this.version = version;
    this.disposable = disposable;
    this.starter = starter;
  }

  /** The server PTAH_YDB_TEST_URL names, else both images under Docker, else the sandbox. */
  public static synchronized List<Server> all() {
    if (chosen == null) {
      chosen = Settings.get("PTAH_YDB_TEST_URL").map(Server::at).orElseGet(Server::ofOurOwn);
    }
    return chosen;
  }

  /** A server of no stated version counts as the newest. */
  public Optional<String> version() {
    return version;
  }

  /** A directory no other test uses. */
  public synchronized Database newDirectory() {
    if (common == null) {
      common = start();
    }
    return Database.directoryIn(common.url(), disposable);
  }

  /** A whole, empty database. A test that asks for one is skipped on someone else's server. */
  public Database newDatabase() {
    if (!disposable) {
      abort("needs a whole database, and " + name + " may be shared");
    }
    Instance own = start();
    return Database.whole(own.url(), own.stop());
  }

  @Override
  public String toString() {
    return name;
  }

  private Instance start() {
    Instance started = starter.get();
    String line = "Live tests ran against " + name + " under " + Host.name() + ".\n";
    try {
      Files.writeString(SUMMARY, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return started;
  }

  /** The address may hold a password, so the name leaves it out. */
  private static List<Server> at(String url) {
    return List.of(
        new Server(
            "the server at PTAH_YDB_TEST_URL",
            Settings.get("PTAH_YDB_TEST_VERSION"),
            false,
            () -> new Instance(url, () -> {})));
  }

  public static boolean dockerAnswers() {
    return Settings.get("PTAH_YDB_TEST_NO_DOCKER").isEmpty()
        && DockerClientFactory.instance().isDockerAvailable();
  }

  private static List<Server> ofOurOwn() {
    if (dockerAnswers()) {
      return IMAGE_VERSIONS.stream()
          .map(version ->
              new Server(
                  "YDB " + version + " in Docker",
                  Optional.of(version),
                  true,
                  () -> image(version)))
          .toList();
    }
    return List.of(
        new Server("the sandbox (a stand-in for YDB)", Optional.empty(), true, Server::sandbox));
  }

  private static Instance image(String version) {
    GenericContainer<?> ydb = new GenericContainer<>("ydbplatform/local-ydb:" + version);
    ydb.withEnv("YDB_USE_IN_MEMORY_PDISKS", "true")
        .withExposedPorts(GRPC_PORT, MONITORING_PORT)
        .waitingFor(Wait.forHealthcheck().withStartupTimeout(Duration.ofMinutes(3)))
        .start();
    // Discovery would answer with the container's own name and port, which are not reachable.
    String url =
        "ydb://%1$s:%2$d/local?go_balancer=disable&monitoring=http://%1$s:%3$d"
            .formatted(
                ydb.getHost(), ydb.getMappedPort(GRPC_PORT), ydb.getMappedPort(MONITORING_PORT));
    return new Instance(url, ydb::stop);
  }

  private static Instance sandbox() {
    var options =
        new Sandbox.Options(
            0, Release.of(IMAGE_VERSIONS.getLast(), Map.of()), Duration.ZERO, Map.of());
    try {
      var sandbox = new Sandbox(options);
      return new Instance(sandbox.url(), sandbox::close);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
