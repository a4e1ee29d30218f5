package ptahydb.tests.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import ptahydb.tests.harness.Project;
import ptahydb.tests.tables.Rig;
import ptahydb.workbench.TextFiles;
import ptahydb.workbench.reverse.GeneratedMigration;
import ptahydb.workbench.schema.Validation;

/** The stages of examples/everything. */
public class EverythingTest {

  private static final List<String> STAGES =
      Stream.of("1-created", "2-changed", "3-dropped")
          .map(stage ->
              TextFiles.read(Project.ROOT.resolve("examples/everything/" + stage + ".yaml")))
          .toList();

  /** A server that takes every stage. */
  public static Rig rig() {
    var rig =
        new Rig(
            Rig.NEWEST,
            "EnableExternalDataSources",
            "EnableResourcePools",
            "EnableTieringInColumnShard");
    rig.environment.putAll(Map.of("PTAH_SECRET_STORAGE_KEY", "key", "PTAH_SECRET_APP", "password"));
    return rig;
  }

  @Test
  void itHoldsOneOfEachFamily() {
    assertThat(Family.all())
        .allMatch(
            family -> STAGES.getFirst().contains("\n" + family.text("/sources/yaml") + ":\n"));
  }

  @Test
  void eachStageConvergesAndItsMigrationDoesTheSameAndIsUndone() {
    try (Rig direct = rig();
        Rig migrated = rig()) {
      List<String> exports = new ArrayList<>(List.of(migrated.export()));
      List<GeneratedMigration> migrations = new ArrayList<>();
      for (String stage : STAGES) {
        direct.apply(stage);
        migrations.add(migrated.generate(stage));
        migrated.run(migrations.getLast().up());
        assertThat(migrated.plan(stage).preview()).isEmpty();
        exports.add(migrated.export());
        assertThat(exports.getLast()).isEqualTo(direct.export());
      }
      assertThat(Rig.heads(exports.removeLast()))
          .containsExactlyInAnyOrder(
              "CREATE GROUP analysts",
              "CREATE USER app",
              "ALTER GROUP USERS",
              "CREATE RESOURCE POOL background",
              "CREATE RESOURCE POOL CLASSIFIER analysts",
              "CREATE RESOURCE POOL CLASSIFIER app");
      for (GeneratedMigration migration : migrations.reversed()) {
        migrated.run(migration.down());
        assertThat(migrated.export())
            .as("after %s", migration.down())
            .isEqualTo(exports.removeLast());
      }
    }
  }

  @Test
  void theChangeKeepsEachObjectOutOfTheWayOfWhatItNeeds() {
    try (Rig rig = rig()) {
      rig.apply(STAGES.getFirst());
      assertThat(rig.steps(STAGES.get(1)))
          .containsSubsequence(
              "ALTER STREAMING QUERY shop/count_visits",
              "ALTER TOPIC shop/clicks",
              "ALTER STREAMING QUERY shop/count_visits")
          .containsSubsequence(
              "ALTER TABLE shop/readings",
              "DROP EXTERNAL DATA SOURCE storage/bucket",
              "CREATE EXTERNAL DATA SOURCE storage/bucket",
              "ALTER TABLE shop/readings")
          .containsSubsequence(
              "DROP EXTERNAL TABLE storage/prices",
              "DROP EXTERNAL DATA SOURCE storage/bucket",
              "CREATE EXTERNAL TABLE storage/prices");
    }
  }

  @Test
  void theOldestLineRefusesEachPartThatItLacksByName() {
    try (var rig = new Rig(Rig.OLDEST)) {
      assertThatThrownBy(() -> rig.plan(STAGES.getFirst()))
          .hasMessageContaining("requires target capability");
      assertThat(
              String.join(
                  "\n", Validation.problems(rig.target(), rig.load(STAGES.getFirst()), false)))
          .contains(
              "secret \"storage/key\" requires target capability secrets",
              "external data source \"storage/bucket\" requires target capability external_data_sources",
              "external table \"storage/prices\" requires target capability external_data_sources",
              "streaming query \"shop/count_visits\" requires target capability streaming_queries",
              "transfer \"shop/archive\" requires target capability transfers",
              "resource pool \"background\" requires target capability resource_pools",
              "resource pool classifier \"app\" requires target capability resource_pools",
              "shop/mirror",
              "replication_secret_paths");
      String tables = STAGES.getFirst().substring(0, STAGES.getFirst().indexOf("\nviews:"));
      assertThatThrownBy(() -> rig.plan(tables))
          .hasMessageContainingAll("shop/readings", "tiered_ttl");
      assertThat(rig.writes()).isZero();
    }
  }
}
