package ptahydb.tests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** The part of a database that one test may change. Every command it runs is confined to it. */
public final class Database implements AutoCloseable {
  /** The one directory below its own that a test may also use. */
  private static final String NESTED = "/nested";

  private static final Path NOTHING =
      Project.ROOT.resolve("integration/tests/src/test/resources/nothing.yaml");

  /** The migration commands that keep records, which go to the test's directory. */
  private static final Set<String> RECORDING = Set.of("up", "down", "status", "log", "tag");

  private final String url;
  private final String directory;
  private final boolean disposable;
  private final Runnable stop;

  private Database(String url, String directory, boolean disposable, Runnable stop) {
    this.url = url;
    this.directory = directory;
    this.disposable = disposable;
    this.stop = stop;
  }

  static Database whole(String url, Runnable stop) {
    return new Database(url, "", true, stop);
  }

  static Database directoryIn(String url, boolean disposable) {
    String unique = UUID.randomUUID().toString().replace("-", "");
    return new Database(url, "ptah_test/t" + unique, disposable, () -> {});
  }

  /** The address, for a test that calls the provider itself. It confines nothing. */
  public String url() {
    return url;
  }

  /** Its path from the database root; empty for a whole database. */
  public String directory() {
    return directory;
  }

  /** Runs a command of the host, adding the address and the scope. */
  public Outcome run(List<String> command) {
    if (!disposable && command.contains("--auto-approve")) {
      refuseToLeaveTheDirectory(command);
    }
    return Host.run(scoped(command));
  }

  /** Applies a schema and returns the statements of its plan. */
  public List<String> apply(Path schema) {
    return run(schemaApply(schema, "--auto-approve")).statements();
  }

  /** The statements that applying a schema would run. */
  public List<String> plan(Path schema) {
    return run(schemaApply(schema, "--dry-run")).statements();
  }

  /** The same command as a plan that changes nothing. */
  public static List<String> asDryRun(List<String> command) {
    return command.stream()
        .map(word -> word.equals("--auto-approve") ? "--dry-run" : word)
        .toList();
  }

  /** Empties the directory on a server that outlives the tests. YQL cannot remove it. */
  @Override
  public void close() {
    if (!disposable) {
      apply(NOTHING);
    }
    stop.run();
  }

  /** The scope is enforced by the code under test, so on a shared server it is checked first. */
  private void refuseToLeaveTheDirectory(List<String> command) {
    Outcome plan = Host.run(scoped(asDryRun(command)));
    if (plan.status() == 0) {
      assertThat(plan.statements())
          .as("a plan on a shared server")
          .allSatisfy(statement -> assertThat(statement).contains(directory + "/"));
    }
  }

  private List<String> scoped(List<String> command) {
    var scoped = new ArrayList<>(command);
    scoped.addAll(List.of("--db-url", url));
    if (RECORDING.contains(command.get(1))) {
      scoped.addAll(List.of("--migrations-schema", directory));
    } else if (!directory.isEmpty()) {
      scoped.addAll(List.of("--schemas", directory + "," + directory + NESTED));
    }
    return scoped;
  }

  private static List<String> schemaApply(Path schema, String mode) {
    return List.of("schema", "apply", "--schema-file", schema.toString(), mode);
  }
}
