package ptahydb.tests.dev;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static ptahydb.tests.dev.Site.apply;
import static ptahydb.tests.dev.Site.table;

import com.google.common.util.concurrent.Uninterruptibles;
import io.grpc.Context;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.sandbox.fault.Fault;
import ptahydb.tests.harness.Project;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.tests.harness.Server;
import ptahydb.wire.DevDatabase;
import ptahydb.wire.DevDatabaseRefusal.Kind;
import ptahydb.wire.ProvisionDevRequest;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.Host;

/** Docker dev databases, with a recording stand-in for the docker command but in the last test. */
@Execution(ExecutionMode.SAME_THREAD)
class ContainersTest {
  @TempDir private static Path bin;
  private static RunningProvider provider;

  @BeforeAll
  static void install() throws IOException {
    Path docker = bin.resolve("docker");
    Files.copy(Project.ROOT.resolve("integration/tests/src/test/resources/docker.sh"), docker);
    Files.setPosixFilePermissions(docker, PosixFilePermissions.fromString("rwx------"));
    Files.writeString(
        bin.resolve("sandbox.options"),
        "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp \"%s\" ptahydb.sandbox.Main --port 0"
            .formatted(System.getProperty("java.class.path")));
    provider = withStandIn();
  }

  private static RunningProvider withStandIn() {
    return new RunningProvider(
        "PATH=" + bin, "STAND_IN_JAVA=" + Path.of(System.getProperty("java.home"), "bin", "java"));
  }

  @AfterAll
  static void stop() {
    provider.close();
  }

  @BeforeEach
  void reset() throws IOException {
    for (String file :
        List.of("port", "running", "fail-info", "fail-run", "fail-port", "fail-rm")) {
      Files.deleteIfExists(bin.resolve(file));
    }
    put("calls", "");
    put("endpoint", "unix:///stand-in.sock");
  }

  private static void put(String file, Object text) throws IOException {
    Files.writeString(bin.resolve(file), text.toString());
  }

  private static List<String> calls() throws IOException {
    return Files.readString(bin.resolve("calls"))
        .replaceAll("ptah-dev-[0-9a-f]{16}", "NAME")
        .lines()
        .toList();
  }

  private static DevDatabase provision(Host host, String spec) {
    return Site.provision(host, ProvisionDevRequest.newBuilder().setSpec(spec));
  }

  private static void assertRefused(DevDatabase reply, Kind kind, String cause) {
    assertThat(reply.getRefusal().getKind()).as("%s", reply).isEqualTo(kind);
    assertThat(reply.getRefusal().getReason()).contains(cause).doesNotContain("hunter2");
    assertThat(bin.resolve("running")).doesNotExist();
  }

  private static void useAndRelease(Host host, String spec) {
    DevDatabase database = provision(host, spec);
    try {
      assertThat(database.getUrl())
          .as("%s", database)
          .matches("ydb://127.0.0.1:\\d+/local\\?go_balancer=disable");
      try (DatabaseSession session = DatabaseSession.open(host, database.getUrl())) {
        assertThat(Site.contents(session)).isEmpty();
        apply(session, table("t"));
      }
    } finally {
      if (!database.hasRefusal()) {
        Site.release(host, database);
      }
    }
  }

  @Test
  void aContainerIsStartedOnLoopbackUsedAndRemoved() throws IOException {
    useAndRelease(provider.host(), "docker://ydb/26.2.1.14/local");
    assertThat(calls().stream().distinct())
        .containsExactly(
            "context inspect --format {{.Endpoints.docker.Host}}",
            "info --format {{.ServerVersion}}",
            "run --detach --rm --name NAME --label ptah-dev=1 --publish 127.0.0.1::2136"
                + " --env YDB_USE_IN_MEMORY_PDISKS=true ydbplatform/local-ydb:26.2.1.14",
            "port NAME 2136/tcp",
            "rm --force --volumes NAME");
  }

  @ParameterizedTest
  @CsvSource({
    "docker://ydb, ydbplatform/local-ydb:latest",
    "'DOCKER://ydb/25.1.4.7/ ', ydbplatform/local-ydb:25.1.4.7",
    "docker://ydb/local, ydbplatform/local-ydb:local",
    "docker+ydb://_/ydbplatform/local-ydb:24.3/local, ydbplatform/local-ydb:24.3",
    "docker+ydb:///org/ydb:1, org/ydb:1",
    "docker+ydb://images.invalid:5000/org/ydb/local, images.invalid:5000/org/ydb:latest",
    "docker+ydb://_/ydb, ydb:latest"
  })
  void aSpecNamesItsImageAndAFailedStartLeavesNothing(String spec, String image)
      throws IOException {
    put("fail-run", "");
    assertRefused(provision(provider.host(), spec), Kind.UNAVAILABLE, '"' + image + '"');
    assertThat(calls())
        .anyMatch(call -> call.endsWith("=true " + image))
        .contains("rm --force --volumes NAME");
  }

  @ParameterizedTest
  @CsvSource({
    "'', has the form",
    "docker://YDB/1, has the form",
    "docker://ydb:1/local, has the form",
    "docker://u:hunter2@ydb/1, has the form",
    "docker://ydb/1/local/more, has the form",
    "docker://ydb/1%20--privileged, has the form",
    "docker+ydb://_/--privileged, has the form",
    "docker+ydb://u:hunter2@images.invalid/ydb:1, has the form",
    "docker+ydb://_, has the form",
    "docker://ydb/1/dev, \"dev\"",
    "docker+ydb://_/org/img, needs its tag",
    "docker://ydb?token=hunter2, \"token\"",
    "docker://ydb?%64atabase=/other, \"database\"",
    "docker://ydb?dev_realm=r1, \"dev_realm\"",
    "docker://ydb?sslmode=hunter2, unknown parameter"
  })
  void aBadSpecIsRefusedBeforeDockerIsAsked(String spec, String cause) throws IOException {
    assertRefused(provision(provider.host(), spec), Kind.UNSUPPORTED, cause);
    assertThat(calls()).isEmpty();
  }

  @Test
  void aDaemonThatCannotServeIsNamed() throws IOException {
    Files.move(bin.resolve("docker"), bin.resolve("away"));
    DevDatabase withoutCommand = provision(provider.host(), "docker://ydb");
    Files.move(bin.resolve("away"), bin.resolve("docker"));
    assertRefused(withoutCommand, Kind.UNAVAILABLE, "PATH");
    put("fail-port", "");
    assertRefused(
        provision(provider.host(), "docker://ydb"), Kind.UNAVAILABLE, "stopped before it served");
    put("fail-info", "");
    assertRefused(provision(provider.host(), "docker://ydb"), Kind.UNAVAILABLE, "does not answer");
    for (String remote : List.of("ssh://u@builder.invalid", "tcp://localhost.invalid:2376")) {
      put("endpoint", remote);
      assertRefused(
          provision(provider.host(), "docker://ydb"), Kind.UNSUPPORTED, "another machine");
    }
  }

  @Test
  void itWaitsUntilTheServerTakesATableAndKeepsALeaseThatItCouldNotEnd() throws IOException {
    try (var site = new Site()) {
      put("port", site.sandbox.port());
      var refusals = new AtomicInteger(2);
      site.controls.interfere(request ->
          request.query().startsWith("CREATE") && refusals.getAndDecrement() > 0
              ? Fault.parse("refuse:SCHEME_ERROR")
              : Fault.NONE);

      DevDatabase database = provision(provider.host(), "docker://ydb?go_query_mode=query");

      assertThat(database.getUrl()).endsWith("/local?go_balancer=disable&go_query_mode=query");
      assertThat(refusals).hasValue(-1);
      assertThat(site.paths()).isEmpty();
      put("fail-rm", "");
      assertThatThrownBy(() -> Site.release(provider.host(), database))
          .hasMessageContaining("docker rm --force ptah-dev-");
      Files.delete(bin.resolve("fail-rm"));
      Site.release(provider.host(), database);
      assertThat(bin.resolve("running")).doesNotExist();
    }
  }

  @Test
  @Timeout(60)
  void aCancelledCallAndATerminatedProviderLeaveNoContainer() throws IOException {
    try (var site = new Site();
        RunningProvider ending = withStandIn()) {
      put("port", site.sandbox.port());
      Context.CancellableContext call = Context.current().withCancellation();
      site.controls.interfere(_ -> {
        call.cancel(null);
        return Fault.parse("refuse:UNAVAILABLE");
      });
      assertThatThrownBy(() -> call.run(() -> provision(ending.host(), "docker://ydb")));
      while (Files.exists(bin.resolve("running"))) {
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
      }

      site.controls.interfere(_ -> Fault.NONE);
      assertThat(provision(ending.host(), "docker://ydb").getLease()).isNotEmpty();
      assertThat(bin.resolve("running")).exists();
      ending.handle().destroy();
      ending.handle().onExit().join();
      assertThat(bin.resolve("running")).doesNotExist();
    }
  }

  @Test
  void whereDockerAnswersItStartsARealServer() {
    assumeTrue(Server.dockerAnswers(), "no Docker engine answers");
    String[] environment =
        Stream.of("PATH", "HOME", "DOCKER_HOST", "DOCKER_CONTEXT")
            .filter(name -> System.getenv(name) != null)
            .map(name -> name + "=" + System.getenv(name))
            .toArray(String[]::new);
    try (var real = new RunningProvider(environment)) {
      useAndRelease(real.host(), "docker://ydb/26.2.1.14");
    }
  }
}
