package ptahydb.tests.dev;

import static org.assertj.core.api.Assertions.assertThat;
import static ptahydb.tests.dev.Site.apply;
import static ptahydb.tests.dev.Site.table;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ptahydb.sandbox.fault.Fault;
import ptahydb.tests.harness.Host;
import ptahydb.tests.harness.Outcome;
import ptahydb.tests.harness.Project;

/** The commands that use a dev database, with its realm in the target's own database. */
class DevCommandsTest {
  private static final String SHOP = Project.ROOT.resolve("examples/shop/schema.yaml").toString();

  @AutoClose private final Site site = new Site("EnableExternalDataSources", "EnableResourcePools");
  @TempDir private Path files;

  DevCommandsTest() throws IOException {}

  /** {@code URL} stands for the sandbox's address, and {@code FILE} for the given path. */
  private Outcome run(String command, Object file) {
    List<String> words = new ArrayList<>(List.of(command.split(" ")));
    words.replaceAll(
        word -> word.equals("URL") ? site.sandbox.url() : word.equals("FILE") ? "" + file : word);
    return Host.runWorkbench(words);
  }

  @Test
  void aRehearsalRunsThePlanInARealmAndOnlyThenOnTheTarget() throws IOException {
    String rehearsed = "schema apply --schema-file FILE --db-url URL --dev-url URL ";
    run("schema apply --schema-file FILE --db-url URL --auto-approve", SHOP).statements();
    // A realm holds neither of these, and its rehearsal must not try to make them.
    apply(
        site.database,
        "CREATE USER ann",
        "CREATE RESOURCE POOL batch WITH (CONCURRENT_QUERY_LIMIT = 1)");
    List<String> paths = site.paths();
    Path changed = files.resolve("changed.yaml");
    Files.writeString(
        changed,
        Files.readString(Path.of(SHOP))
            .replace("name: {type: TEXT}", "name: {type: TEXT}\n      phone: {type: TEXT}")
            .replace(
                "tables:\n",
                "tables:\n  log:\n    columns:\n      id: {type: BIGSERIAL, primary: true, identity_start: 5}\n"));
    int before = site.position();

    assertThat(run(rehearsed + "--dry-run", changed).statements()).hasSize(3);
    assertThat(site.writesSince(before))
        .anyMatch(write -> write.contains("phone"))
        .allMatch(write -> write.contains("/local/ptah_dev"));
    assertThat(site.paths()).isEqualTo(paths);

    site.controls.interfere(request ->
        request.query().contains("phone") ? Fault.parse("refuse:BAD_REQUEST") : Fault.NONE);
    before = site.position();
    assertThat(run(rehearsed + "--auto-approve", changed).status()).isEqualTo(1);
    assertThat(site.writesSince(before)).allMatch(write -> write.contains("/local/ptah_dev"));
    assertThat(site.paths()).isEqualTo(paths);

    site.controls.interfere(_ -> Fault.NONE);
    assertThat(run(rehearsed + "--auto-approve", changed).statements()).hasSize(3);
    assertThat(site.paths()).contains("log").doesNotContain("ptah_dev");
  }

  @Test
  void aPlannedObjectThatReachesPastARealmIsRefusedThere() throws IOException {
    Path schema = files.resolve("schema.yql");
    Files.writeString(
        schema,
        table("first")
            + "; CREATE EXTERNAL DATA SOURCE s WITH (SOURCE_TYPE = 'ObjectStorage', LOCATION = 'https://bucket.invalid/b', AUTH_METHOD = 'NONE');");

    assertThat(
            run("schema apply --schema-file FILE --db-url URL --dev-url URL --auto-approve", schema)
                .err())
        .contains("NOT_STARTED", "a dev realm cannot confine", "EXTERNAL DATA SOURCE");
    assertThat(site.writesSince(0)).noneMatch(write -> write.contains("first"));
    assertThat(site.paths()).containsExactly("ptah_locks");
  }

  @Test
  void aLintReplaysItsDirectoryUnderTheGuard() throws IOException {
    String lint = "migrations lint --dir FILE --dev-url URL";
    apply(site.database, table("accounts"), "INSERT INTO accounts (id) VALUES (1)");
    int before = site.position();
    assertThat(run(lint, Project.ROOT.resolve("examples/migrations")).status()).isZero();
    assertThat(site.writesSince(before)).anyMatch(write -> write.contains("balance"));

    Files.writeString(
        files.resolve("0000000001_a.up.sql"),
        table("t") + ";\nDELETE FROM `/local/accounts` WHERE id = 1;");
    Files.writeString(files.resolve("0000000001_a.down.sql"), "");
    assertThat(run(lint, files).err())
        .contains("0000000001_a.up.sql", "absolute path \"/local/accounts\"");
    assertThat(site.writesSince(before))
        .allMatch(write -> write.contains("/local/ptah_dev"))
        .noneMatch(write -> write.contains("DELETE"));

    assertThat(run(lint + " --trust-replay-sql", files).status()).isZero();
    assertThat(site.writesSince(before)).anyMatch(write -> write.contains("DELETE"));
    assertThat(site.paths()).containsExactly("accounts");
  }

  @Test
  void dropAllListsAndThenEmptiesTheDatabase() {
    apply(site.database, table("a/t"));
    assertThat(run("db drop-all --db-url URL", "").err()).contains("--auto-approve");
    assertThat(run("db drop-all --db-url URL --dry-run", "").out())
        .contains("table \"t\" in schema \"a\"");
    assertThat(site.paths()).hasSize(2);
    assertThat(run("db drop-all --db-url URL --auto-approve", "").status()).isZero();
    assertThat(site.paths()).isEmpty();
  }
}
