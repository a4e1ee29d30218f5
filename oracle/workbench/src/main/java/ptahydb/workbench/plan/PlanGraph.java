package ptahydb.workbench.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ptahydb.wire.CommonObjectChange;
import ptahydb.wire.CommonPlanningStep;
import ptahydb.wire.PlanningContribution;
import ptahydb.wire.PlanningDependency;
import ptahydb.wire.PlanningEffect.Action;
import ptahydb.wire.PlanningOperation;
import ptahydb.wire.PlanningOperation.Phase;
import ptahydb.wire.PlanningRewrite;
import ptahydb.wire.PlanningStep;
import ptahydb.wire.StepIdentity;
import ptahydb.workbench.Failure;
import ptahydb.workbench.plan.Precedence.Edge;
import ptahydb.workbench.schema.Key;

/** Joins the provider's steps to the host's sequence and finds their one order, as Ptah does. */
final class PlanGraph {

  private static final Set<Phase> ORDERED_BY_OWNER =
      Set.of(Phase.DEPENDENT, Phase.TYPE, Phase.LIFECYCLE);

  private final Map<StepIdentity, Step> steps = new LinkedHashMap<>();
  private final List<Step> chain = new ArrayList<>();
  private final List<Step> contributed = new ArrayList<>();
  private final List<Edge> edges = new ArrayList<>();
  private final Map<Step, Step> replacementOf = new HashMap<>();
  private final Set<Step> replacements = new HashSet<>();
  private final Map<StepIdentity, CommonObjectChange> commonObjects = new HashMap<>();

  private PlanGraph() {}

  static List<PlannedChange> schedule(
      List<CommonPlanningStep> common,
      List<PlanningContribution> contributions,
      List<PlanningRewrite> rewrites) {
    PlanGraph graph = new PlanGraph();
    graph.addSteps(common, contributions);
    contributions.forEach(one -> one.getDependenciesList().forEach(graph::addDependency));
    rewrites.forEach(graph::addRewrite);
    graph.refuseUnclaimed();
    graph.refuseSplitReplacements();
    graph.placeInWindows();
    return graph.order();
  }

  private void addSteps(List<CommonPlanningStep> common, List<PlanningContribution> contributions) {
    for (CommonPlanningStep step : common) {
      if (step.hasCommonObject()) {
        commonObjects.put(step.getId(), step.getCommonObject());
      }
      add(
          chain,
          new Step(
              step.getId(), Step.HOST, step.getMetadata(), PlanningOperation.getDefaultInstance()));
    }
    for (int i = 0; i < contributions.size(); i++) {
      for (PlanningStep step : contributions.get(i).getStepsList()) {
        add(contributed, new Step(step.getId(), i, step.getMetadata(), step.getOperation()));
      }
    }
  }

  private void add(List<Step> group, Step step) {
    if (steps.put(step.id, step) != null) {
      throw Failure.rejected("two steps are named %s", step);
    }
    group.add(step);
  }

  private void addDependency(PlanningDependency dependency) {
    edges.add(new Edge(step(dependency.getBefore()), step(dependency.getAfter())));
  }

  private void addRewrite(PlanningRewrite rewrite) {
    Step replacement = step(rewrite.getReplacement());
    if (!replacements.add(replacement)) {
      throw Failure.rejected("two rewrites name the replacement %s", replacement);
    }
    for (StepIdentity id : rewrite.getSourcesList()) {
      Step source = step(id);
      if (replacementOf.put(source, replacement) != null) {
        throw Failure.rejected("the step %s is claimed twice", source);
      }
      source.effects.forEach((subject, action) -> {
        Action kept = replacement.effects.get(subject);
        if (kept == null || (action != Action.READ && kept != action)) {
          throw Failure.rejected(
              "the step %s replaces one with the effect %s on %s, and lacks that effect",
              replacement, action, subject);
        }
      });
    }
  }

  private void refuseUnclaimed() {
    for (Step step : chain) {
      if (!step.effects.isEmpty()
          && !commonObjects.containsKey(step.id)
          && !replacementOf.containsKey(step)) {
        throw Failure.rejected("no step claims the host's %s %s", step, step.effects);
      }
    }
  }

  /** The default windows would run the creation before the drop. */
  private void refuseSplitReplacements() {
    Map<Key, Step> dropping = new HashMap<>();
    contributed.forEach(step -> step.subjects(Action.DROP).forEach(key -> dropping.put(key, step)));
    for (Step create : contributed) {
      for (Key subject : create.subjects(Action.CREATE)) {
        Step drop = dropping.get(subject);
        if (drop != null && !mayReplace(drop.phase(), create.phase())) {
          throw Failure.rejected(
              "the step %s drops %s and %s creates it, in phases that cannot order the two",
              drop, subject, create);
        }
      }
    }
  }

  private static boolean mayReplace(Phase drop, Phase create) {
    return (drop == create && ORDERED_BY_OWNER.contains(drop))
        || (drop == Phase.LIFECYCLE && create == Phase.DEFAULT);
  }

  private void placeInWindows() {
    Set<Key> created = new HashSet<>();
    contributed.forEach(step -> created.addAll(step.subjects(Action.CREATE)));
    for (Step step : contributed) {
      // A replacement in the default phase keeps its sources' place instead.
      if (step.phase() != Phase.DEFAULT || !replacements.contains(step)) {
        Window window = windowOf(step, created);
        edges.add(new Edge(marker(window.opening()), step));
        edges.add(new Edge(step, marker(window.closing())));
      }
    }
  }

  private static Window windowOf(Step step, Set<Key> created) {
    List<Key> dropped = step.subjects(Action.DROP);
    boolean drops = !dropped.isEmpty();
    return switch (step.phase()) {
      case DEFAULT, UNRECOGNIZED -> drops ? Window.FEATURE_REMOVALS : Window.FEATURE_CREATIONS;
      case DEPENDENT -> Window.DEPENDENT_OPERATIONS;
      case LIFECYCLE -> Window.LIFECYCLE_OPERATIONS;
      case PREREQUISITE -> drops ? Window.PREREQUISITE_REMOVALS : Window.PREREQUISITE_CREATIONS;
      case TYPE ->
          drops && dropped.stream().noneMatch(created::contains)
              ? Window.TYPE_REMOVALS
              : Window.TYPE_CREATIONS;
    };
  }

  /**
   * Ptah infers order from effects while the claimed steps are still in the graph, beside their
   * replacements, and only then takes them out. A claimed step's READ can so order a replacement.
   */
  private List<PlannedChange> order() {
    List<Step> fixed = HostOrder.link(chain, edges);
    Precedence beforeRewrites = new Precedence(fixed, edges);
    edges.forEach(edge -> beforeRewrites.add(rewritten(edge)));
    edges.addAll(Effects.infer(steps.values(), beforeRewrites));
    Precedence precedence =
        new Precedence(
            fixed.stream().map(this::rewritten).distinct().toList(),
            edges.stream().map(this::rewritten).toList());
    List<Step> ordered =
        precedence.order(
            steps.values().stream().filter(step -> !replacementOf.containsKey(step)).toList());
    Effects.verify(ordered, precedence);
    return ordered.stream()
        .<PlannedChange>mapMulti((step, changes) -> {
          CommonObjectChange common = commonObjects.get(step.id);
          if (common != null) {
            changes.accept(new PlannedChange.Common(common));
          } else if (step.contribution != Step.HOST) {
            changes.accept(new PlannedChange.Native(step.operation));
          }
        })
        .toList();
  }

  private Edge rewritten(Edge edge) {
    return new Edge(rewritten(edge.before()), rewritten(edge.after()));
  }

  private Step rewritten(Step step) {
    return replacementOf.getOrDefault(step, step);
  }

  private Step marker(String name) {
    return step(chain.getFirst().id.toBuilder().setName(name).build());
  }

  private Step step(StepIdentity id) {
    Step step = steps.get(id);
    if (step == null) {
      throw Failure.rejected("the plan refers to the missing step %s", id.getName());
    }
    return step;
  }
}
