package ptahydb.engine.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Subject;

/** Where the host puts a step that does not float, and which steps must float to keep an order. */
final class Places {

  /** The stretches of the host's sequence, in its order. */
  private enum Place {
    TABLE_CREATIONS,
    TABLE_ADDITIONS,
    OBJECT_CREATIONS,
    OBJECT_REMOVALS,
    TABLE_REMOVALS,
    LAST
  }

  private Places() {}

  /** Floats each step that must follow one of a later place, or precede one of an earlier place. */
  static void free(List<Step> steps, Plan plan) {
    Map<Integer, List<Integer>> successors = new HashMap<>();
    Map<Integer, List<Integer>> predecessors = new HashMap<>();
    for (Plan.Dependency edge : plan.dependencies()) {
      successors.computeIfAbsent(edge.before(), _ -> new ArrayList<>()).add(edge.after());
      predecessors.computeIfAbsent(edge.after(), _ -> new ArrayList<>()).add(edge.before());
    }
    Map<Integer, Place> placed = new HashMap<>();
    for (int step = 0; step < steps.size(); step++) {
      if (steps.get(step).timing() == Step.Timing.LAST) {
        placed.put(step, Place.LAST);
      } else if (!plan.floating().contains(step) || !steps.get(step).replaces().isEmpty()) {
        placed.put(step, of(steps.get(step)));
      }
    }
    List<Place> places = List.of(Place.values());
    Map<Integer, Place> fixed = new TreeMap<>(placed);
    fixed.keySet().removeIf(step -> steps.get(step).replaces().isEmpty());
    overtaken(fixed, places.reversed(), successors)
        .forEach(step -> {
          throw Refusal.unsupported(
              "%s has to wait, through what it needs, for a step on a table that Ptah runs later; apply the removals first",
              steps.get(step).operation().summary());
        });
    Stream.concat(
            overtaken(placed, places.reversed(), successors),
            overtaken(placed, places, predecessors))
        .filter(step -> steps.get(step).replaces().isEmpty())
        .forEach(plan.floating()::add);
  }

  /** The steps that edges lead to from a step whose place comes sooner in the given order. */
  private static Stream<Integer> overtaken(
      Map<Integer, Place> placed, List<Place> order, Map<Integer, List<Integer>> edges) {
    Map<Integer, Place> reachedFrom = new HashMap<>();
    for (Place place : order) {
      var open =
          new ArrayDeque<>(
              placed.keySet().stream().filter(step -> placed.get(step) == place).toList());
      while (!open.isEmpty()) {
        int step = open.pop();
        if (reachedFrom.putIfAbsent(step, place) == null) {
          open.addAll(edges.getOrDefault(step, List.of()));
        }
      }
    }
    return placed.keySet().stream().filter(step -> reachedFrom.get(step) != placed.get(step));
  }

  private static Place of(Step step) {
    if (step.replaces().isEmpty()) {
      return step.effects().stream().anyMatch(effect -> effect.action() == Effect.Action.DROP)
          ? Place.OBJECT_REMOVALS
          : Place.OBJECT_CREATIONS;
    }
    Effect hosts = step.replaces().getFirst().first();
    if (hosts.action() == Effect.Action.DROP && !hosts.subject().kind().equals(Subject.INDEX)) {
      return Place.TABLE_REMOVALS;
    }
    return hosts.subject().isPart() ? Place.TABLE_ADDITIONS : Place.TABLE_CREATIONS;
  }
}
