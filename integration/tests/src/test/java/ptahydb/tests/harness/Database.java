package ptahydb.tests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import ptahydb.recorder.Scope;

/** The part of a database that one test may change. Every command it runs is confined to it. */
public final class Database implements AutoCloseable {
  private static final Path NOTHING =
      Project.ROOT.resolve("integration/tests/src/test/resources/nothing.yaml");

  private final Scope scope;
  private final boolean disposable;
  private final Runnable stop;

  private Database(Scope scope, boolean disposable, Runnable stop) {
    this.scope = scope;
    this.disposable = disposable;
    this.stop = stop;
  }

  static Database whole(String url, Runnable stop) {
    return new Database(new Scope(url, ""), true, stop);
  }

  static Database directoryIn(String url, boolean disposable) {
    return new Database(Scope.newDirectoryIn(url), disposable, () -> {});
  }

  /** The address, for a test that calls the provider itself. It confines nothing. */
  public String url() {
    return scope.url();
  }

  /** Its path from the database root; empty for a whole database. */
  public String directory() {
    return scope.directory();
  }

  /** Runs a command of the host, adding the address and the scope. */
  public Outcome run(List<String> command) {
    if (!disposable && command.contains("--auto-approve")) {
      refuseToLeaveTheDirectory(command);
    }
    return Host.run(scope.confine(command));
  }

  /** Applies a schema and returns the statements of its plan. */
  public List<String> apply(Path schema) {
    return run(schemaApply(schema, "--auto-approve")).statements();
  }

  /** The statements that applying a schema would run. */
  public List<String> plan(Path schema) {
    return run(schemaApply(schema, "--dry-run")).statements();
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
    Outcome plan = Host.run(scope.confine(Scope.asDryRun(command)));
    if (plan.status() == 0) {
      assertThat(plan.statements())
          .as("a plan on a shared server")
          .allSatisfy(statement -> assertThat(statement).contains(directory() + "/"));
    }
  }

  private static List<String> schemaApply(Path schema, String mode) {
    return List.of("schema", "apply", "--schema-file", schema.toString(), mode);
  }
}
