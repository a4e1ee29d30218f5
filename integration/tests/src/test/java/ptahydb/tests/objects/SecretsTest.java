package ptahydb.tests.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.tests.tables.Rig;
import ptahydb.wire.ExecuteRequest;
import ptahydb.wire.Execution;
import ptahydb.wire.ProviderGrpc;
import ptahydb.workbench.cli.DatabasePlan;
import ptahydb.workbench.reverse.GeneratedMigration;

class SecretsTest {

  private static final String VALUE = "it's a `canary`\\ \"é\"\n$PTAH_SECRET_PW; DROP TABLE t; --";
  private static final String DECLARED =
      "secrets: {pg.pw: {schema: app, value_env: PTAH_SECRET_PW}}";
  private static final String NONE = "secrets: {}";

  private final Rig rig = new Rig();

  @AfterEach
  void close() {
    rig.close();
  }

  private String value() {
    return rig.sandbox.controls().secretValue("app/pg.pw");
  }

  private DatabasePlan rotation(String schema, String secret) {
    return DatabasePlan.of(
        rig.session.rotating(List.of(secret)), rig.load(schema), List.of(), false);
  }

  @Test
  void aValueReachesTheServerAndNothingElse() {
    rig.environment.put("PTAH_SECRET_PW", VALUE);
    assertThat(rig.apply(DECLARED))
        .contains("CREATE SECRET `app/pg.pw` WITH (value = $PTAH_SECRET_PW);");
    assertThat(value()).isEqualTo(VALUE);
    for (RunningProvider.Exchange exchange : RunningProvider.shared().exchanges()) {
      Object request =
          exchange.request() instanceof ExecuteRequest execute
              ? execute.toBuilder().clearInputBindings()
              : exchange.request();
      assertThat(request + " " + exchange.reply() + exchange.ending()).doesNotContain("canary");
    }
  }

  @Test
  void aValueChangesOnlyWhenARotationIsAskedFor() {
    rig.environment.put("PTAH_SECRET_PW", "first");
    rig.execute(rotation(DECLARED, "app/pg.pw").units());
    rig.environment.put("PTAH_SECRET_PW", "");
    assertThat(rig.plan(DECLARED).units()).isEmpty();
    assertThat(value()).isEqualTo("first");

    DatabasePlan plan = rotation(DECLARED, "/local/app/pg.pw");
    assertThat(plan.preview().toString())
        .contains("ALTER SECRET `app/pg.pw` WITH (value = $PTAH_SECRET_PW);");
    rig.execute(plan.units());
    assertThat(value()).isEmpty();

    var migration =
        GeneratedMigration.of(
            rig.target().rotating(List.of("app/pg.pw")), rig.load(DECLARED), rig.read(), false);
    assertThat(migration.down())
        .allMatch(line -> line.startsWith("--"))
        .anyMatch(line -> line.contains("never read"));
    assertThatThrownBy(() -> rotation(NONE, "app/pg.pw")).hasMessageContaining("app/pg.pw");
  }

  @Test
  void aRollbackCreatesADroppedSecretFromTheVariableOfItsPath() {
    rig.environment.putAll(Map.of("PTAH_SECRET_PW", "first", "PTAH_SECRET_APP_PG_PW", VALUE));
    rig.apply("CREATE SECRET `app/pg.pw` WITH (VALUE = $PTAH_SECRET_PW);");
    GeneratedMigration migration = rig.generate(NONE);
    assertThat(migration.up()).containsExactly("DROP SECRET `app/pg.pw`;");
    rig.run(migration.up());
    rig.run(migration.down());
    assertThat(value()).isEqualTo(VALUE);
  }

  @Test
  void aBatchWithoutOneOfItsValuesWritesNothing() {
    rig.environment.put("PTAH_SECRET_PW", "first");
    DatabasePlan plan = rig.plan(DECLARED + "\ntopics: {events: {}}");
    ExecuteRequest.Builder request =
        rig.session.request(plan.units(), plan.inputs()).clearInputBindings();
    var provider = ProviderGrpc.newBlockingStub(RunningProvider.shared().channel());
    assertThat(provider.execute(request.build()).getOutcome())
        .isEqualTo(Execution.Outcome.NOT_STARTED);
    assertThat(provider.execute(request.clearExpectedInputs().build()).getOutcome())
        .isEqualTo(Execution.Outcome.NOT_STARTED);
    assertThat(rig.writes()).isZero();
  }

  @Test
  void aSourceThatHoldsAValueIsRefusedWithoutIt() {
    for (String source :
        List.of(
            "secrets: {pw: {value: canary}}",
            "secrets: {pw: {value_env: canary}}",
            "secrets: {pw: {value_env: PTAH_SECRET_A-canary}}",
            "CREATE SECRET pw WITH (value = 'canary');",
            "CREATE SECRET pw WITH (value = canary);",
            "CREATE SECRET pw WITH (value = $canary);",
            "CREATE SECRET pw WITH (value = $PTAH_SECRET_A || 'canary');")) {
      assertThatThrownBy(() -> rig.load(source), source)
          .hasMessageContaining("value")
          .hasMessageNotContaining("canary");
    }
  }

  @Test
  void aMigrationNamesAnInputOnlyAsAWholeValue() {
    rig.environment.put("PTAH_SECRET_PW", "first");
    for (String text :
        List.of(
            "SELECT $PTAH_SECRET_PW;",
            "$PTAH_SECRET_PW = 'x'; CREATE SECRET s WITH (value = $PTAH_SECRET_PW);",
            "$copy = $PTAH_SECRET_PW; CREATE SECRET s WITH (value = $copy);",
            "CREATE SECRET s WITH (value = $PTAH_SECRET_PW || 'x');",
            "CREATE TOPIC t WITH (value = $PTAH_SECRET_PW);")) {
      assertThatThrownBy(() -> rig.run(List.of(text)), text)
          .hasMessageContaining("an input may stand only");
    }
    assertThat(rig.writes()).isZero();
  }
}
