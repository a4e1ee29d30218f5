package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ptahydb.tests.harness.Host;
import ptahydb.tests.harness.Outcome;
import ptahydb.workbench.reverse.GeneratedMigration;

/** What a rebuild does beyond the schema: rows that do not fit, and what no declaration states. */
class RebuildTest {
  private static final String TEXT =
      "CREATE TABLE t (id Int32 NOT NULL, v Utf8, at Date, PRIMARY KEY (id)) WITH (TTL = Interval('P1D') ON at);";
  private static final String NUMBER = TEXT.replace("Utf8", "Int64");

  private final Rig rig = new Rig();

  @BeforeEach
  void createTable() {
    rig.apply(TEXT);
    rig.operator.run("UPSERT INTO t (id, v) VALUES (1, '10'), (2, NULL)");
  }

  @AfterEach
  void close() {
    rig.close();
  }

  @Test
  void isRefusedUnlessAskedFor() {
    assertThatThrownBy(() -> rig.plan(NUMBER))
        .hasMessageContainingAll("\"v\"", "--allow-table-rebuild");
  }

  @Test
  void keepsGrantsAttributesAndTheRunIntervalOfTheTtl() throws IOException {
    rig.operator.grant("t", "reader", "ydb.generic.read");
    rig.operator.alter("t", "alter_attributes { key: 'team' value: 'billing' }");
    rig.operator.alter(
        "t",
        "set_ttl_settings { date_type_column { column_name: 'at' expire_after_seconds: 86400 } run_interval_seconds: 1800 }");
    var before = rig.operator.describe("t");

    assertThatThrownBy(
            () -> GeneratedMigration.of(rig.target(), rig.load(NUMBER), rig.read(), true))
        .hasMessageContaining("no text form");
    rig.rebuild(NUMBER);

    var after = rig.operator.describe("t");
    assertThat(after.getSelf().getPermissionsList())
        .isEqualTo(before.getSelf().getPermissionsList());
    assertThat(after.getAttributesMap()).isEqualTo(before.getAttributesMap());
    assertThat(after.getTtlSettings()).isEqualTo(before.getTtlSettings());
    assertThat(rig.operator.run("SELECT id, v + 1 FROM t")).containsExactly("1 11", "2 NULL");
  }

  @Test
  void takesTheNextFreeScratchName() {
    String taken = "CREATE TABLE __ptah_rebuild_t (id Int32 NOT NULL, PRIMARY KEY (id));";
    rig.operator.run(taken);

    assertThat(rig.rebuild(NUMBER + taken)).contains("`__ptah_rebuild_t_1` RENAME TO `t`");
    assertThat(rig.operator.tables()).containsExactly("__ptah_rebuild_t", "t");
  }

  @Test
  void aGeneratedMigrationRunsUpAndDown(@TempDir Path folder) throws IOException {
    Facts before = HeldFacts.of(rig.operator, "t");
    Path schema = Files.writeString(folder.resolve("schema.yql"), NUMBER);
    Path migrations = folder.resolve("migrations");

    migrations(migrations, "generate", "--schema-file", schema.toString(), "--allow-table-rebuild");
    migrations(migrations, "up", "--allow-destructive");
    assertThat(rig.plan(NUMBER).preview()).isEmpty();

    migrations(migrations, "down", "--target", "0", "--confirm");
    assertThat(HeldFacts.of(rig.operator, "t")).isEqualTo(before);
    assertThat(rig.operator.run("SELECT id, v FROM t")).containsExactly("1 10", "2 NULL");
  }

  @Test
  void theDownFileGivesARenamedIndexItsSettingsBack() {
    String table =
        "tables: {s: {columns: {id: {type: Int32, primary: true}, n: {type: %s}},"
            + " indexes: {%s: {fields: [n], auto_partitioning_min_partitions_count: %d}}}}";
    rig.apply(table.formatted("Int32", "old", 2));
    Facts before = HeldFacts.of(rig.operator, "s");
    String renamed = table.formatted("Int64", "new", 4);
    var migration = GeneratedMigration.of(rig.target(), rig.load(renamed), rig.read(), true);

    rig.operator.runEach(migration.up());
    assertThat(rig.plan(renamed).preview()).isEmpty();
    rig.operator.runEach(migration.down());

    assertThat(HeldFacts.of(rig.operator, "s")).isEqualTo(before);
  }

  private void migrations(Path directory, String... command) {
    List<String> words = new ArrayList<>(List.of("migrations"));
    words.addAll(List.of(command));
    words.addAll(List.of("--migrations-dir", directory.toString(), "--db-url", rig.sandbox.url()));
    Outcome outcome = Host.run(words);
    assertThat(outcome.status()).as("%s", outcome).isZero();
  }
}
