package ptahydb.plugin.wire;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ptahydb.engine.Families;
import ptahydb.engine.plan.Needs;
import ptahydb.engine.plan.Plan;
import ptahydb.generated.Identity;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.model.Model.Placement;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.JointPlan;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.plan.Surroundings;
import ptahydb.wire.Envelope;
import ptahydb.wire.NativeOperation;
import ptahydb.wire.PlanningContribution;
import ptahydb.wire.PlanningEffect;
import ptahydb.wire.PlanningMetadata;
import ptahydb.wire.PlanningOperation;
import ptahydb.wire.PlanningOperation.Phase;
import ptahydb.wire.PlanningStep;
import ptahydb.wire.StepIdentity;

/** The provider's part of the host's plan graph: one step for each operation. */
public final class Contribution {
  private final String service;
  private final Surroundings around;
  private final List<Step> steps = new ArrayList<>();
  private final List<Plan.Dependency> sequences = new ArrayList<>();
  private final List<Envelope> origins = new ArrayList<>();

  /** Step names lead with the service, since they must differ across services. */
  public Contribution(String service, Surroundings around) {
    this.around = around;
    this.service = service;
  }

  /**
   * Has every standalone family plan its changes, after the tables.
   *
   * @param origins the values that the changes came from, whose database context their steps keep
   * @return the steps that were added for the sake of each subject
   */
  public Map<Subject, List<StepIdentity>> addObjects(
      Capabilities target,
      JointPlan.Occasion occasion,
      List<Operation<?>> changes,
      Map<Subject, Envelope> origins) {
    var plan = new JointPlan(target, around, occasion, steps, changes);
    Families.placed(Placement.PATH).forEach(rules -> rules.plan(plan));
    Map<Subject, List<StepIdentity>> ids = new HashMap<>();
    plan.causes()
        .forEach((step, cause) ->
            ids.computeIfAbsent(cause, _ -> new ArrayList<>())
                .add(
                    add(
                        plan.steps().get(step),
                        origins.getOrDefault(cause, Envelope.getDefaultInstance()))));
    plan.orders()
        .forEach(order -> sequences.add(new Plan.Dependency(order.before(), order.after())));
    return ids;
  }

  private StepIdentity add(Step step, Envelope origin) {
    steps.add(step);
    origins.add(origin);
    return id(steps.size() - 1);
  }

  /** Adds steps that must run in this order. */
  public List<StepIdentity> addInOrder(List<Step> sequence) {
    List<StepIdentity> ids = new ArrayList<>();
    for (Step step : sequence) {
      if (!ids.isEmpty()) {
        sequences.add(new Plan.Dependency(steps.size() - 1, steps.size()));
      }
      ids.add(add(step, Envelope.getDefaultInstance()));
    }
    return ids;
  }

  /** The steps added so far, by the subject of their operation. */
  public Map<Subject, List<StepIdentity>> bySubject() {
    return IntStream.range(0, steps.size())
        .boxed()
        .collect(groupingBy(i -> steps.get(i).operation().subject(), mapping(this::id, toList())));
  }

  public Set<StepIdentity> timed(Step.Timing timing) {
    return IntStream.range(0, steps.size())
        .filter(i -> steps.get(i).timing() == timing)
        .mapToObj(this::id)
        .collect(Collectors.toSet());
  }

  /** The host breaks ties by name, so the number keeps the order the steps were added in. */
  private StepIdentity id(int step) {
    String name = String.format(Locale.ROOT, "%s/%06d", service, step);
    return StepIdentity.newBuilder().setOwner(Identity.ID).setName(name).build();
  }

  /** No contribution at all when there is no step. */
  public List<PlanningContribution> build() {
    Plan plan = Plan.order(steps);
    plan.dependencies().addAll(sequences);
    Needs.order(steps, around, plan);
    var contribution = PlanningContribution.newBuilder().setOwner(Identity.ID);
    for (int step = 0; step < steps.size(); step++) {
      contribution.addSteps(
          step(step, plan.floating().contains(step) ? Phase.LIFECYCLE : Phase.DEFAULT));
    }
    for (Plan.Dependency edge : new LinkedHashSet<>(plan.dependencies())) {
      contribution.addDependenciesBuilder().setBefore(id(edge.before())).setAfter(id(edge.after()));
    }
    return steps.isEmpty() ? List.of() : List.of(contribution.build());
  }

  private PlanningStep step(int step, Phase phase) {
    Step planned = steps.get(step);
    Operation<?> operation = planned.operation();
    Hazard hazard = operation.hazard();
    var metadata =
        PlanningMetadata.newBuilder()
            .setTransaction(PlanningMetadata.Transaction.FORBIDDEN)
            .setPlacement(
                planned.timing() == Step.Timing.PROMPT || planned.timing() == Step.Timing.FIRST
                    ? PlanningMetadata.Placement.EARLY
                    : PlanningMetadata.Placement.DEFAULT)
            .setImpact(Assessments.impact(hazard))
            .setReason(hazard.reason().line());
    for (Effect effect :
        Stream.concat(
                planned.effects().stream(), Needs.reads(planned, around.databasePath()).stream())
            .toList()) {
      metadata
          .addEffectsBuilder()
          .setSubject(Identities.identity(effect.subject()))
          .setAction(PlanningEffect.Action.valueOf(effect.action().name()));
    }
    StepIdentity id = id(step);
    return PlanningStep.newBuilder()
        .setId(id)
        .setMetadata(metadata)
        .setOperation(
            PlanningOperation.newBuilder()
                .setRole(NativeOperation.Role.STATEMENT)
                .setPhase(phase)
                .addAllNotes(planned.notes().stream().map(Reason::line).toList())
                .setValue(
                    Envelopes.of(
                        id.getName(), operation, Representation.OPERATION, origins.get(step))))
        .build();
  }
}
