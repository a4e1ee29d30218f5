package ptahydb.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Tools that we did not write run their migrations here, each as a process of its own. */
@Timeout(value = 20, unit = TimeUnit.MINUTES) // The first run downloads and compiles them.
class MigrationToolsTest {
  private static final Path ROOT = Path.of(System.getProperty("project.root"));
  private static final Path CLIENTS = ROOT.resolve("integration/sandbox/src/test/clients");

  @TempDir Path scratch;
  @AutoClose private final Client client = new Client();

  @Test
  void flywayMigratesOnceOnTheJdbcDriver() throws Exception {
    String printed =
        run(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "--class-path=" + get("flyway"),
            "flyway/RunFlyway.java",
            "jdbc:ydb:" + address(),
            "flyway/migrations");

    assertThat(printed).contains("first run: 4", "second run: 0");
    assertThat(client.run("SELECT title FROM books VIEW by_title WHERE pages = 100"))
        .isEqualTo("First; of two");
    assertThat(client.run("SELECT id FROM books WHERE pages = 120")).isEqualTo("2");
    assertThat(client.attempt("SELECT * FROM drafts")).startsWith("SCHEME_ERROR");
    assertThat(client.run("SELECT version FROM flyway_schema_history WHERE success"))
        .isEqualTo("1; 2; 3; 4");
  }

  @Test
  void gooseMigratesUpAndDownInQueryMode() throws Exception {
    goose("up");
    assertThat(client.run("SELECT title FROM books VIEW by_title WHERE pages = 100"))
        .isEqualTo("First; of two; Second");
    assertThat(goose("up")).contains("no migrations to run");

    goose("down-to", "1");
    assertThat(goose("version")).contains("version 1");
    assertThat(client.run("SELECT * FROM books")).isEqualTo("1 First; of two");
    assertThat(client.run("SELECT version_id FROM goose_db_version")).isEqualTo("0; 1");
  }

  private String address() {
    return "grpc://127.0.0.1:" + client.sandbox.port() + "/local";
  }

  /** The last line, since a first run also prints what it downloads. */
  private String get(String tool) throws IOException, InterruptedException {
    return run(CLIENTS.resolve("get").toString(), tool).lines().toList().getLast();
  }

  private String goose(String... command) throws IOException, InterruptedException {
    assumeTrue(
        paths(System.getenv("PATH")).anyMatch(bin -> Files.isExecutable(bin.resolve("go"))),
        "goose is built with Go, which is not on the PATH");
    String options = "?go_query_mode=query&go_fake_tx=query&go_query_bind=declare,numeric";
    var line = new ArrayList<>(List.of(get("goose"), "-dir=goose/migrations", "ydb"));
    line.add(address() + options);
    line.addAll(List.of(command));
    return run(line.toArray(String[]::new));
  }

  private static Stream<Path> paths(String list) {
    return Stream.of(list.split(File.pathSeparator, -1)).map(Path::of);
  }

  /** Runs a command that must succeed, and returns what it printed. */
  private String run(String... command) throws IOException, InterruptedException {
    Path log = scratch.resolve("log");
    var builder = new ProcessBuilder(command).directory(CLIENTS.toFile());
    // A developer's own settings would point these tools at another database or credential.
    builder.environment().keySet().removeIf(name -> name.matches("(GOOSE|YDB)_.*"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      process.waitFor(Duration.ofMinutes(15));
    } finally {
      process.destroyForcibly();
    }
    String printed = Files.readString(log);
    assertThat(process.waitFor()).as("%s printed:%n%s", command[0], printed).isZero();
    return printed;
  }
}
