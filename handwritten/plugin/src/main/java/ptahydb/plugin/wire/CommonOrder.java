package ptahydb.plugin.wire;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.engine.Families;
import ptahydb.engine.common.View;
import ptahydb.engine.common.ViewQuery;
import ptahydb.engine.plan.Plan;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.CommonPlanningStep;
import ptahydb.wire.PlanningContribution;
import ptahydb.wire.PlanningDependency;
import ptahydb.wire.PlanningEffect;
import ptahydb.wire.PlanningEffect.Action;
import ptahydb.wire.PlanningOperation.Phase;
import ptahydb.wire.PlanningRewrite;
import ptahydb.wire.PlanningStep;
import ptahydb.wire.StepIdentity;

/**
 * Orders the provider's steps around the host's common objects. The host drops views before its
 * table steps, and creates views, grants and sets comments after them, but a floating step is bound
 * by neither. Each is put between the two here, unless its own dependencies forbid that.
 */
public final class CommonOrder {

  private final List<CommonPlanningStep> host;
  private final PlanningContribution.Builder own;

  private CommonOrder(List<CommonPlanningStep> host, PlanningContribution.Builder own) {
    this.host = host;
    this.own = own;
  }

  /** Call it last: it takes every other dependency into account. */
  public static void apply(
      List<CommonPlanningStep> host,
      List<PlanningRewrite> rewrites,
      PlanningContribution.Builder own) {
    if (host.stream().anyMatch(CommonPlanningStep::hasCommonObject)) {
      var order = new CommonOrder(host, own);
      order.refuseCreationAboveDroppedViews();
      order.freePathsOfViews();
      order.placeFloating(rewrites);
    }
  }

  /** Whether the host's step is one on a table, a column or an index, which the provider claims. */
  public static boolean isPlaceholder(CommonPlanningStep step) {
    return !step.hasCommonObject() && step.getMetadata().getEffectsCount() > 0;
  }

  private void refuseCreationAboveDroppedViews() {
    List<PlanningEffect> effects =
        Stream.concat(
                host.stream().map(CommonPlanningStep::getMetadata),
                own.getStepsList().stream().map(PlanningStep::getMetadata))
            .flatMap(metadata -> metadata.getEffectsList().stream())
            .toList();
    Set<SchemePath> created =
        effects.stream()
            .filter(effect ->
                effect.getAction() == Action.CREATE && takesPath(effect.getSubject().getKind()))
            .map(effect -> Identities.subject(effect.getSubject()).path())
            .collect(Collectors.toSet());
    host.stream()
        .filter(step -> step.getCommonObject().hasDropView())
        .forEach(step ->
            Plan.refuseCreationAbove(
                Identities.subject(step.getCommonObject().getDropView()), created::contains));
  }

  private static boolean takesPath(String kind) {
    return kind.equals(Subject.TABLE)
        || kind.equals(Subject.VIEW)
        || (Families.objects().stream().anyMatch(rules -> rules.model().kind().equals(kind))
            && !Families.isDatabaseWide(kind));
  }

  /** The host would drop the object that a new view's path needs only after it creates the view. */
  private void freePathsOfViews() {
    Map<SchemePath, Subject> needed = new HashMap<>();
    for (CommonPlanningStep step : host) {
      if (step.getCommonObject().hasCreateView()) {
        View view = CommonObjects.view(step.getCommonObject().getCreateView().getView());
        needed.put(view.path(), view.subject());
        view.path().ancestors().forEach(directory -> needed.putIfAbsent(directory, view.subject()));
      }
    }
    for (PlanningStep.Builder step : own.getStepsBuilderList()) {
      for (PlanningEffect effect : step.getMetadata().getEffectsList()) {
        if (effect.getAction() == Action.DROP && effect.getSubject().getPathCount() == 0) {
          free(step, Identities.subject(effect.getSubject()), needed);
        }
      }
    }
  }

  private static void free(
      PlanningStep.Builder drop, Subject dropped, Map<SchemePath, Subject> needed) {
    Subject view = needed.get(dropped.path());
    if (view != null && dropped.kind().equals(Subject.TABLE)) {
      throw Refusal.unsupported(
          "%s needs %s gone, and Ptah drops tables after it creates views; apply the drop first",
          view, dropped);
    } else if (view != null) {
      drop.getOperationBuilder().setPhase(Phase.LIFECYCLE);
    }
    Plan.refuseCreationAbove(
        dropped, directory -> Subject.view(directory).equals(needed.get(directory)));
  }

  private void placeFloating(List<PlanningRewrite> rewrites) {
    int lastDrop = -1;
    int firstUse = host.size();
    boolean followsPlaceholder = false;
    for (int i = 0; i < host.size(); i++) {
      switch (host.get(i).getCommonObject().getOperationCase()) {
        case DROP_VIEW -> lastDrop = i;
        case CREATE_VIEW, GRANT, SET_COMMENT -> {
          if (!followsPlaceholder && AccessOrder.standalone(host.get(i)).isEmpty()) {
            firstUse = Math.min(firstUse, i);
          }
        }
        default -> followsPlaceholder = isPlaceholder(host.get(i));
      }
    }
    Set<StepIdentity> late = new HashSet<>();
    Set<StepIdentity> early = new HashSet<>();
    for (int i = 0; i < host.size(); i++) {
      if (i <= lastDrop || i >= firstUse) {
        (i <= lastDrop ? early : late).add(host.get(i).getId());
      }
    }
    own.getStepsList().stream()
        .filter(CommonOrder::waitsForRemovals)
        .forEach(step -> late.add(step.getId()));
    for (PlanningRewrite rewrite : rewrites) {
      // A replacement keeps the place of its sources, whatever it drops.
      late.remove(rewrite.getReplacement());
      if (rewrite.getSourcesList().stream().anyMatch(late::contains)) {
        late.add(rewrite.getReplacement());
      }
    }
    spread(late, PlanningDependency::getBefore, PlanningDependency::getAfter);
    spread(early, PlanningDependency::getAfter, PlanningDependency::getBefore);
    refuseViewsOverLateTables(late);
    for (PlanningStep step : own.getStepsList()) {
      boolean floats = step.getOperation().getPhase() == Phase.LIFECYCLE;
      if (floats && lastDrop >= 0 && !early.contains(step.getId())) {
        own.addDependenciesBuilder().setBefore(host.get(lastDrop).getId()).setAfter(step.getId());
      }
      if (floats && firstUse < host.size() && !late.contains(step.getId())) {
        own.addDependenciesBuilder().setBefore(step.getId()).setAfter(host.get(firstUse).getId());
      }
    }
  }

  /** A replication follows every step on its source, and a column's drop follows the views. */
  private void refuseViewsOverLateTables(Set<StepIdentity> late) {
    Set<SchemePath> replicas =
        own.getStepsList().stream()
            .filter(step -> late.contains(step.getId()))
            .flatMap(step -> step.getMetadata().getEffectsList().stream())
            .filter(effect ->
                effect.getAction() == Action.CREATE
                    && effect.getSubject().getKind().equals(Subject.TABLE))
            .map(effect -> Identities.subject(effect.getSubject()).path())
            .collect(Collectors.toSet());
    for (CommonPlanningStep step : host) {
      if (!replicas.isEmpty() && step.getCommonObject().hasCreateView()) {
        View view = CommonObjects.view(step.getCommonObject().getCreateView().getView());
        for (SchemePath read :
            ViewQuery.sources(view.query()).stream().map(SchemePath::of).toList()) {
          if (replicas.contains(read) || !Collections.disjoint(replicas, read.ancestors())) {
            throw Refusal.unsupported(
                "%s reads the replica %s, whose replication waits for a drop that Ptah runs after it creates views; apply the drop first",
                view.subject(), read);
          }
        }
      }
    }
  }

  private static boolean waitsForRemovals(PlanningStep step) {
    return step.getOperation().getPhase() == Phase.DEPENDENT
        || (step.getOperation().getPhase() == Phase.DEFAULT
            && step.getMetadata().getEffectsList().stream()
                .anyMatch(effect -> effect.getAction() == Action.DROP));
  }

  /** Adds every step that the dependencies lead to from these. */
  private void spread(
      Set<StepIdentity> steps,
      Function<PlanningDependency, StepIdentity> from,
      Function<PlanningDependency, StepIdentity> to) {
    Map<StepIdentity, List<PlanningDependency>> edges =
        own.getDependenciesList().stream().collect(Collectors.groupingBy(from));
    Deque<StepIdentity> pending = new ArrayDeque<>(steps);
    while (!pending.isEmpty()) {
      edges.getOrDefault(pending.remove(), List.of()).stream()
          .map(to)
          .filter(steps::add)
          .forEach(pending::add);
    }
  }
}
