package ptahydb.workbench.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.wire.PlanningEffect.Action.ALTER;
import static ptahydb.wire.PlanningEffect.Action.CREATE;
import static ptahydb.wire.PlanningEffect.Action.DROP;
import static ptahydb.wire.PlanningEffect.Action.READ;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import ptahydb.wire.CommonObjectChange;
import ptahydb.wire.CommonPlanningStep;
import ptahydb.wire.DeclaredColumn;
import ptahydb.wire.Engine;
import ptahydb.wire.PlanningContribution;
import ptahydb.wire.PlanningEffect.Action;
import ptahydb.wire.PlanningMetadata;
import ptahydb.wire.PlanningOperation.Phase;
import ptahydb.wire.PlanningRewrite;
import ptahydb.wire.PlanningStep;
import ptahydb.wire.PlanningTable;
import ptahydb.wire.StepIdentity;
import ptahydb.workbench.compare.CommonChanges;
import ptahydb.workbench.compare.Differences;
import ptahydb.workbench.compare.Differences.TableEdit;
import ptahydb.workbench.compare.IndexChanges;
import ptahydb.workbench.schema.Key;

class PlanGraphTest {

  private static final Key KEPT = Key.table("shop", "kept");
  private static final Key TOPIC = new Key("p/topic", "", "", "", List.of(), "", "t", List.of());

  private final List<PlanningContribution.Builder> contributions =
      List.of(PlanningContribution.newBuilder(), PlanningContribution.newBuilder());
  private final List<PlanningRewrite> rewrites = new ArrayList<>();
  private List<CommonPlanningStep> common = sequence(List.of(), List.of());

  @Test
  void theHostsSequenceHasPtahsOrderAndNames() {
    common =
        sequence(
            List.of(
                table(Key.table("", "old"), PlanningTable.Action.DROP),
                table(Key.table("", "new"), PlanningTable.Action.CREATE)),
            List.of(edit(List.of("added"), List.of("gone"), List.of("stale"), List.of("fresh"))));

    assertThat(common)
        .map(step -> step.getId().getName().substring("common/".length()) + lastEffect(step))
        .containsExactly(
            "lifecycle-operations",
            "prerequisite-creations",
            "after-prerequisite-creations",
            "type-creations",
            "after-type-creations",
            "000000 CREATE table new",
            "000001 DROP index shop.kept.stale",
            "000002 CREATE column shop.kept.added",
            "000003 CREATE index shop.kept.fresh",
            "feature-creations",
            "after-feature-creations",
            "dependent-operations",
            "after-dependent-operations",
            "feature-removals",
            "after-feature-removals",
            "000004 DROP column shop.kept.gone",
            "000005 DROP table old",
            "type-removals",
            "after-type-removals",
            "prerequisite-removals",
            "after-prerequisite-removals",
            "after-lifecycle-operations");
  }

  @Test
  void replacementsKeepTheirSourcesPlaceAndOtherStepsTakeTheirWindow() {
    common = sequence(List.of(), List.of(edit(List.of("a"), List.of("b"), List.of(), List.of())));
    claim(1, "1 drop column");
    step(0, "2 drop topic", Map.of(TOPIC, DROP));
    step(0, "3 settings", Map.of(KEPT, ALTER));
    claim(0, "4 add column");

    assertThat(order())
        .containsExactly("4 add column", "3 settings", "2 drop topic", "1 drop column");
  }

  @Test
  void aPlaceholderMustBeClaimedWithAllItsEffects() {
    common = sequence(List.of(table(KEPT, PlanningTable.Action.CREATE)), List.of());
    assertRejected("no step claims the host's common/000000 {table shop.kept=CREATE}");

    claim(0, "create").getMetadataBuilder().getEffectsBuilder(0).setAction(ALTER);
    assertRejected("the effect CREATE on table shop.kept, and lacks that effect");
  }

  @Test
  void twoWritesNeedADependencyEvenAcrossContributions() {
    step(0, "a", Map.of(TOPIC, ALTER));
    step(1, "b", Map.of(TOPIC, ALTER));
    assertRejected("the steps a and b have unordered effects on topic t");

    depend("b", "a");
    assertThat(order()).containsExactly("b", "a");
  }

  @Test
  void theHostAndTheProviderNeverWriteOneSubject() {
    var role = CommonObjectChange.newBuilder();
    role.getCreateRoleBuilder().getRoleBuilder().setName("r");
    var changes =
        new CommonChanges(
            CommonChanges.NONE.desired(),
            CommonChanges.NONE.current(),
            List.of(role.build()),
            CommonChanges.NONE.access());
    common =
        CommonSteps.of(
            CommonSteps.PLAN_OWNER,
            Engine.getDefaultInstance(),
            new Differences(List.of(), List.of(), List.of(), changes));
    step(0, "alters", Map.of(Key.object("role", "", "r"), ALTER));

    assertRejected("written both by the host and by the provider");
  }

  @Test
  void effectsOrderStepsOfDifferentContributions() {
    step(0, "a reads", Map.of(TOPIC, READ));
    step(1, "z creates", Map.of(TOPIC, CREATE));

    assertThat(order()).containsExactly("z creates", "a reads");
  }

  @Test
  void effectsDoNotOrderStepsOfOneContribution() {
    step(0, "a creates", Map.of(TOPIC, CREATE));
    step(0, "b reads", Map.of(TOPIC, READ));

    assertRejected("unordered effects");
  }

  @Test
  void anEarlyReaderSeesTheStateBeforeAnAlteration() {
    step(0, "a alters", Map.of(TOPIC, ALTER));
    step(1, "z reads", Map.of(TOPIC, READ))
        .getMetadataBuilder()
        .setPlacement(PlanningMetadata.Placement.EARLY);

    assertThat(order()).containsExactly("z reads", "a alters");
  }

  @Test
  void nothingButACreationFollowsADrop() {
    step(0, "drop", Map.of(TOPIC, DROP)).getOperationBuilder().setPhase(Phase.LIFECYCLE);
    step(0, "read", Map.of(TOPIC, READ));
    depend("drop", "read");

    assertRejected("the step read has the effect READ on topic t after DROP");
  }

  @Test
  void aCycleIsNamed() {
    step(0, "a", Map.of());
    step(0, "b", Map.of());
    depend("a", "b");
    depend("b", "a");

    assertRejected("in a cycle: [b, a]");
  }

  @Test
  void replacingAnIndexNeedsTheLifecyclePhase() {
    common = sequence(List.of(), List.of(edit(List.of(), List.of(), List.of("i"), List.of("i"))));
    PlanningStep.Builder drop = claim(0, "z drop");
    claim(1, "a add");
    assertRejected("z drop drops index shop.kept.i and a add creates it");

    drop.getOperationBuilder().setPhase(Phase.LIFECYCLE);
    assertThat(order()).containsExactly("z drop", "a add");
  }

  @Test
  void twoReplacementsThatEachAlterTheTableAreACycleAsInPtah() {
    common = sequence(List.of(), List.of(edit(List.of("a", "b"), List.of(), List.of(), List.of())));
    claim(0, "add a").getMetadataBuilder().getEffectsBuilder(0).setAction(ALTER);
    claim(1, "add b").getMetadataBuilder().getEffectsBuilder(0).setAction(ALTER);

    assertRejected("in a cycle");
  }

  @Test
  void stepNamesAreUniqueAcrossServicesAndDependenciesNameRealSteps() {
    step(0, "a", Map.of());
    depend("a", "ghost");
    assertRejected("the missing step ghost");

    step(1, "a", Map.of());
    assertRejected("two steps are named a");
  }

  @Test
  void thousandsOfTablesKeepTheirOrder() {
    List<Key> tables = IntStream.range(0, 5000).mapToObj(i -> Key.table("", "t" + i)).toList();
    common =
        sequence(
            tables.stream().map(key -> table(key, PlanningTable.Action.CREATE)).toList(),
            List.of());
    for (int i = 0; i < tables.size(); i++) {
      claim(i, "create " + i);
      step(1, "read " + i, Map.of(tables.get(i), READ));
    }

    assertThat(order())
        .hasSize(10_000)
        .startsWith(IntStream.range(0, 5000).mapToObj(i -> "create " + i).toArray(String[]::new));
  }

  private static List<CommonPlanningStep> sequence(
      List<PlanningTable> tables, List<TableEdit> edits) {
    return CommonSteps.of(
        CommonSteps.PLAN_OWNER,
        Engine.getDefaultInstance(),
        new Differences(tables, edits, List.of(), CommonChanges.NONE));
  }

  private static PlanningTable table(Key key, PlanningTable.Action action) {
    return PlanningTable.newBuilder().setSubject(key.identity()).setAction(action).build();
  }

  private static TableEdit edit(
      List<String> added, List<String> dropped, List<String> oldIndexes, List<String> newIndexes) {
    return new TableEdit(
        table(KEPT, PlanningTable.Action.ALTER),
        added.stream().map(name -> DeclaredColumn.newBuilder().setName(name).build()).toList(),
        dropped,
        Set.of(),
        new IndexChanges(oldIndexes, List.of(), newIndexes));
  }

  private static String lastEffect(CommonPlanningStep step) {
    return step.getMetadata().getEffectsList().stream()
        .map(effect -> " " + effect.getAction() + " " + Key.of(effect.getSubject()))
        .reduce("", (_, last) -> last);
  }

  private static StepIdentity id(String name) {
    return StepIdentity.newBuilder().setOwner("example.org/p").setName(name).build();
  }

  @CanIgnoreReturnValue
  private PlanningStep.Builder step(int contribution, String name, Map<Key, Action> effects) {
    PlanningStep.Builder step = contributions.get(contribution).addStepsBuilder().setId(id(name));
    step.getOperationBuilder().getValueBuilder().setId(name);
    effects.forEach((key, action) ->
        step.getMetadataBuilder().addEffectsBuilder().setSubject(key.identity()).setAction(action));
    return step;
  }

  /** Claims the placeholder of that number with a step that has the same effects. */
  @CanIgnoreReturnValue
  private PlanningStep.Builder claim(int placeholder, String name) {
    CommonPlanningStep source =
        common.stream()
            .filter(CommonPlanningStep::hasParent)
            .skip(placeholder)
            .findFirst()
            .orElseThrow();
    rewrites.add(
        PlanningRewrite.newBuilder().addSources(source.getId()).setReplacement(id(name)).build());
    return step(0, name, Map.of()).setMetadata(source.getMetadata());
  }

  private void depend(String before, String after) {
    contributions.getFirst().addDependenciesBuilder().setBefore(id(before)).setAfter(id(after));
  }

  private List<String> order() {
    return PlanGraph.schedule(
            common,
            contributions.stream().map(PlanningContribution.Builder::build).toList(),
            rewrites)
        .stream()
        .map(planned -> ((PlannedChange.Native) planned).operation().getValue().getId())
        .toList();
  }

  private void assertRejected(String why) {
    assertThatThrownBy(this::order).hasMessageContaining(why);
  }
}
