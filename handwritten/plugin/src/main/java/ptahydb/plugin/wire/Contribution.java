package ptahydb.plugin.wire;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import ptahydb.engine.plan.Plan;
import ptahydb.generated.Identity;
import ptahydb.kernel.Reason;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Subject;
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
  private final List<Step> steps = new ArrayList<>();
  private final List<Plan.Dependency> sequences = new ArrayList<>();
  private final List<Envelope> origins = new ArrayList<>();

  /** Step names lead with the service, since they must differ across services. */
  public Contribution(String service) {
    this.service = service;
  }

  /** Adds a step that keeps the database context of the value it came from. */
  public StepIdentity add(Operation<?> operation, Envelope origin) {
    return add(new Step(operation), origin);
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

  /** The host breaks ties by name, so the number keeps the order the steps were added in. */
  private StepIdentity id(int step) {
    String name = String.format(Locale.ROOT, "%s/%06d", service, step);
    return StepIdentity.newBuilder().setOwner(Identity.ID).setName(name).build();
  }

  /** No contribution at all when there is no step. */
  public List<PlanningContribution> build() {
    Plan plan = Plan.order(steps);
    plan.dependencies().addAll(sequences);
    var contribution = PlanningContribution.newBuilder().setOwner(Identity.ID);
    for (int step = 0; step < steps.size(); step++) {
      contribution.addSteps(
          step(step, plan.floating().contains(step) ? Phase.LIFECYCLE : Phase.DEFAULT));
    }
    for (Plan.Dependency edge : plan.dependencies()) {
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
                planned.timing() == Step.Timing.PROMPT
                    ? PlanningMetadata.Placement.EARLY
                    : PlanningMetadata.Placement.DEFAULT)
            .setImpact(Assessments.impact(hazard))
            .setReason(hazard.reason().line());
    for (Effect effect : planned.effects()) {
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
