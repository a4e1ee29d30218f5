package ptahydb.tests.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ptahydb.tests.tables.Rig;
import ptahydb.workbench.cli.DatabasePlan;
import ptahydb.workbench.database.Export;
import ptahydb.workbench.export.YamlExport;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.reverse.GeneratedMigration;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Validation;
import ptahydb.workbench.scope.Selection;
import tools.jackson.databind.json.JsonMapper;

/** What every standalone family does alike. docs/extending.md lists the laws. */
class FamilyContractTest {

  static List<Family> families() {
    return Family.all();
  }

  static Stream<Family> grantable() {
    return families().stream().filter(family -> !family.selection().getGrantObjectType().isEmpty());
  }

  private static Rig rig() {
    var rig = new Rig(Rig.NEWEST, "EnableExternalDataSources", "EnableResourcePools");
    rig.environment.put("PTAH_SECRET_SAMPLE", "value");
    return rig;
  }

  @ParameterizedTest
  @MethodSource("families")
  void eachStageConvergesAndItsMigrationDoesTheSameAndIsUndone(Family family) {
    List<String> stages = new ArrayList<>(List.of(family.declared()));
    if (family.changes()) {
      stages.add(family.changed());
    }
    if (!family.keptWhenOmitted()) {
      stages.add(family.without());
    }
    try (Rig rig = rig()) {
      String before = rig.export();
      for (String stage : stages) {
        GeneratedMigration migration = rig.generate(stage);
        rig.run(migration.up());
        String migrated = rig.export();
        rig.run(migration.down());
        assertThat(rig.export()).as("after %s", migration).isEqualTo(before).isNotEqualTo(migrated);

        DatabasePlan plan = rig.plan(stage);
        rig.execute(plan.units());
        assertThat(rig.plan(stage).units()).as("the plan after %s", plan.preview()).isEmpty();
        before = rig.export();
        assertThat(before).isEqualTo(migrated);

        int writes = rig.writes();
        assertThatThrownBy(() -> rig.execute(plan.units()), "a stale plan")
            .hasMessageContaining("NOT_STARTED");
        assertThat(rig.writes()).isEqualTo(writes);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("families")
  void whatIsHeldIsExportedAndKeptByEveryWayToLeaveItOut(Family family) {
    try (Rig rig = rig()) {
      rig.apply(family.declared());
      String yql = rig.export().replaceAll("(?m)^--.*\\n", "");
      String yaml = YamlExport.of(rig.target(), Export.of(rig.target(), rig.read()));
      assertThat(List.of(yql, yaml))
          .allSatisfy(export -> {
            assertThat(export).contains(Family.NAME);
            assertThat(rig.plan(export).units()).as(export).isEmpty();
          });

      DesiredSchema without = rig.load(family.without());
      assertThat(rig.plan(without, false).isEmpty()).isEqualTo(family.keptWhenOmitted());
      var excluding =
          new Selection(
              List.of(),
              List.of(Family.NAME + "[type=" + family.selection().getSelectorType() + "]"));
      assertThat(DatabasePlan.of(rig.session, without, List.of(), excluding, false).preview())
          .isEmpty();
      assertThat(DatabasePlan.of(rig.session, without, List.of("other"), false).preview())
          .isEmpty();
      String undescribed =
          "-- ptah:not-described "
              + family.text("/scope/header")
              + "\n"
              + Rig.render(rig.target(), without)
              + "\nCREATE TOPIC one_more;";
      assertThat(Rig.heads(String.join("\n", rig.plan(undescribed).preview())))
          .containsExactly("CREATE TOPIC one_more");
    }
  }

  @ParameterizedTest
  @MethodSource("grantable")
  void aGrantFollowsItsObject(Family family) {
    String role = "roles: {team: {group: true}}";
    String grant =
        role
            + ", grants: {g: {role: team, privileges: [DESCRIBE SCHEMA], on_%s: sample}}"
                .formatted(family.selection().getSelectorType());
    BinaryOperator<String> with = (keys, schema) -> "{" + keys + ", " + schema.substring(1);
    try (Rig rig = rig()) {
      assertThat(rig.apply(with.apply(grant, family.declared())))
          .containsSubsequence(
              "CREATE " + family.text("/sources/yql") + " `sample`", "GRANT", "sample` TO `team`");
      if (family.changes()) {
        rig.apply(with.apply(grant, family.changed()));
      }
      rig.apply(with.apply(role, family.keptWhenOmitted() ? family.changed() : family.without()));
    }
  }

  @ParameterizedTest
  @MethodSource("families")
  void aBadDeclarationAndATargetThatLacksItAreRefusedByName(Family family) {
    Target oldest = Rig.offline("25.1");
    String named = family + " \"" + Family.NAME + "\"";
    JsonMapper json = JsonMapper.shared();
    assertThatThrownBy(() ->
            Rig.load(oldest, family.with(json.createObjectNode().put("no_such_key", "canary"))))
        .hasMessageContainingAll(named, "no_such_key")
        .hasMessageNotContaining("canary");
    assertThatThrownBy(() ->
            Rig.load(oldest, family.with(json.createObjectNode().put("schema", "../outside"))))
        .hasMessageContainingAll(family.toString(), "..");
    DesiredSchema declared = Rig.load(oldest, family.declared());
    if (oldest.has(family.text("/requires"))) {
      assertThat(Rig.render(oldest, declared))
          .contains("CREATE " + family.text("/sources/yql") + " `sample`");
    } else {
      assertThat(Validation.problems(oldest, declared, false))
          .anyMatch(problem ->
              problem.contains(named + " requires target capability " + family.text("/requires")));
    }
  }
}
