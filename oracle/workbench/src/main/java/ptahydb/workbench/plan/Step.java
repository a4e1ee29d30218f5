package ptahydb.workbench.plan;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ptahydb.wire.PlanningEffect;
import ptahydb.wire.PlanningEffect.Action;
import ptahydb.wire.PlanningMetadata;
import ptahydb.wire.PlanningOperation;
import ptahydb.wire.PlanningOperation.Phase;
import ptahydb.wire.StepIdentity;
import ptahydb.workbench.schema.Key;

/** A node of the plan graph. Each exists once, so two are the same only if they are one object. */
final class Step {

  /** The contribution of the host's own steps. */
  static final int HOST = -1;

  static final Comparator<Step> BY_NAME =
      Comparator.comparing((Step step) -> step.id.getOwner())
          .thenComparing(step -> step.id.getName());

  final StepIdentity id;
  final int contribution;
  final boolean early;
  final Map<Key, Action> effects = new LinkedHashMap<>();

  /** The default instance for a step of the host. */
  final PlanningOperation operation;

  Step(StepIdentity id, int contribution, PlanningMetadata metadata, PlanningOperation operation) {
    this.id = id;
    this.contribution = contribution;
    this.early = metadata.getPlacement() == PlanningMetadata.Placement.EARLY;
    this.operation = operation;
    for (PlanningEffect effect : metadata.getEffectsList()) {
      effects.put(Key.of(effect.getSubject()), effect.getAction());
    }
  }

  Phase phase() {
    return operation.getPhase();
  }

  List<Key> subjects(Action action) {
    return effects.keySet().stream().filter(key -> effects.get(key) == action).toList();
  }

  @Override
  public String toString() {
    return id.getName();
  }
}
