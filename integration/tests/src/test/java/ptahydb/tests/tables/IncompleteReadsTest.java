package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.sandbox.fault.Fault;
import ptahydb.wire.ModelKnowledge;
import ptahydb.workbench.cli.DatabasePlan;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.reverse.GeneratedMigration;

/** A read beside an index build, and of objects that hold settings no model has. */
class IncompleteReadsTest {
  private static final Duration BUILD = Duration.ofDays(1);
  private static final String TABLE =
      "CREATE TABLE t (id Int32 NOT NULL, a Int32, PRIMARY KEY (id)%s);\n";
  private static final String PLAIN = TABLE.formatted("");
  private static final String INDEX = "INDEX by_a GLOBAL ON (a)";
  private static final String OTHER = "CREATE TABLE other (id Int32 NOT NULL, PRIMARY KEY (id));";
  private static final String TOPIC =
      "CREATE TOPIC events WITH (retention_period = Interval('PT2H'));\n";

  private final Rig rig = new Rig();

  @AfterEach
  void close() {
    rig.close();
  }

  @Test
  void aDeclaredIndexThatIsBuildingIsJoinedAndNotStartedAgain() {
    CompletableFuture<?> build = startBuild();
    String schema = TABLE.formatted(", " + INDEX) + OTHER;

    DatabasePlan plan = rig.plan(schema);
    assertThat(String.join("\n", plan.preview()))
        .contains("CREATE TABLE `other`", "waits here for index \"by_a\"")
        .doesNotContain("ADD INDEX");
    assertThat(GeneratedMigration.of(rig.target(), rig.load(schema), rig.read(), false).down())
        .contains("DROP TABLE `other`;");
    var looks = new AtomicInteger();
    rig.sandbox
        .controls()
        .interfere(request -> {
          if (request.name().equals("DescribeTable") && looks.incrementAndGet() == 6) {
            finish(build);
          }
          return Fault.NONE;
        });

    rig.execute(plan.units());

    assertThat(build).isCompleted();
    assertThat(rig.plan(schema).preview()).isEmpty();
  }

  @Test
  void anUndeclaredIndexIsDroppedOnlyOnceItIsBuilt() {
    CompletableFuture<?> build = startBuild();

    DatabasePlan plan = rig.plan(PLAIN + OTHER);
    rig.execute(plan.units());
    assertThat(String.join("\n", plan.preview()))
        .contains("CREATE TABLE `other`")
        .doesNotContain("DROP INDEX");

    finish(build);
    assertThat(rig.operator.describe("t").getIndexesList()).hasSize(1);
    assertThat(rig.apply(PLAIN + OTHER)).isEqualTo("ALTER TABLE `t` DROP INDEX `by_a`;");
  }

  @ParameterizedTest
  @ValueSource(strings = {"t", "events"})
  void anUnknownSettingIsMarkedAndTheRestIsPlanned(String holder) {
    rig.apply(PLAIN + TOPIC);
    rig.sandbox.controls().giveLaterSetting(holder);

    assertThat(rig.read().features().coverage().getSubjectsList())
        .filteredOn(
            claim -> claim.getKnowledge().getState() == ModelKnowledge.State.UNREPRESENTABLE)
        .extracting(claim -> claim.getSubject().getName().getSource())
        .containsOnly(holder);
    assertThat(rig.apply(PLAIN + TOPIC + OTHER))
        .startsWith("CREATE TABLE `other`")
        .doesNotContain("ALTER", "DROP");
  }

  @Test
  void aTableWithAnUnknownSettingChangesInPlaceButIsNotRebuilt() {
    rig.apply(PLAIN);
    rig.sandbox.controls().giveLaterSetting("t");

    assertThat(rig.apply(TABLE.formatted(", b Int32")))
        .isEqualTo("ALTER TABLE `t` ADD COLUMN `b` Int32;");
    assertThatThrownBy(() -> rig.rebuild(TABLE.formatted(", b Int64")))
        .hasMessageContaining("rebuil");
    assertThat(rig.operator.describe("t").getUnknownFields().asMap()).isNotEmpty();
  }

  @Test
  void aColumnTableIsNotTakenForAbsentWithoutTheMonitoringEndpoint() {
    String wide = "CREATE TABLE wide (id Int32 NOT NULL, PRIMARY KEY (id)) WITH (STORE = COLUMN);";
    rig.operator.run(wide);

    try (DatabaseSession blind = Rig.open(rig.sandbox.url().replaceFirst("\\?.*", ""))) {
      Function<String, DatabasePlan> plan =
          schema -> DatabasePlan.of(blind, Rig.load(blind.target(), schema), List.of(), false);

      assertThat(String.join("\n", plan.apply(OTHER).preview()))
          .contains("`other`")
          .doesNotContain("wide");
      assertThatThrownBy(() -> plan.apply(wide)).hasMessageContainingAll("wide", "monitoring");
    }
  }

  private CompletableFuture<?> startBuild() {
    rig.operator.run(PLAIN);
    rig.sandbox.controls().slowBuilds(BUILD);
    CompletableFuture<?> build =
        CompletableFuture.runAsync(
            () -> rig.operator.run("ALTER TABLE t ADD " + INDEX), Thread::startVirtualThread);
    while (rig.operator.describe("t").getIndexesCount() == 0) {
      assertThat(build).isNotDone();
    }
    return build;
  }

  private void finish(CompletableFuture<?> build) {
    rig.sandbox.controls().elapse(BUILD);
    build.join();
  }
}
