package ptahydb.workbench.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import ptahydb.workbench.Failure;

/**
 * Which steps run before which.
 *
 * <p>The host's steps form one chain, as long as the schema is large. To answer without walking it,
 * each other step keeps the nearest link known to lie ahead of it and the nearest known behind it.
 */
final class Precedence {

  record Edge(Step before, Step after) {}

  private final Map<Step, Set<Step>> successors = new HashMap<>();
  private final Map<Step, Set<Step>> predecessors = new HashMap<>();
  private final Set<Step> links;
  private final Map<Step, Integer> linkAhead = new HashMap<>();

  /** Negated, so that in both maps a smaller number says more. */
  private final Map<Step, Integer> linkBehind = new HashMap<>();

  Precedence(List<Step> chain, Collection<Edge> edges) {
    links = new HashSet<>(chain);
    for (int i = 0; i < chain.size(); i++) {
      linkAhead.put(chain.get(i), i);
      linkBehind.put(chain.get(i), -i);
      if (i > 0) {
        add(new Edge(chain.get(i - 1), chain.get(i)));
      }
    }
    edges.forEach(this::add);
  }

  /** An edge from a step to itself, as a rewrite of both its ends leaves, orders nothing. */
  void add(Edge edge) {
    if (edge.before().equals(edge.after())) {
      return;
    }
    neighbours(successors, edge.before()).add(edge.after());
    neighbours(predecessors, edge.after()).add(edge.before());
    spread(linkAhead, edge.after(), edge.before(), predecessors);
    spread(linkBehind, edge.before(), edge.after(), successors);
  }

  boolean precedes(Step first, Step second) {
    Integer ahead = linkAhead.get(first);
    Integer behind = linkBehind.get(second);
    if (ahead != null && behind != null && ahead <= -behind) {
      return true;
    }
    // No path touches the chain, so only one that avoids it is left.
    if (links.contains(second)) {
      return false;
    }
    Set<Step> seen = new HashSet<>();
    Deque<Step> open = new ArrayDeque<>(List.of(first));
    while (!open.isEmpty()) {
      Step step = open.pop();
      if (!links.contains(step) && seen.add(step)) {
        if (neighbours(successors, step).contains(second)) {
          return true;
        }
        open.addAll(neighbours(successors, step));
      }
    }
    return false;
  }

  /** Of the steps that are ready, early ones go first, then by owner and name. */
  List<Step> order(Collection<Step> steps) {
    PriorityQueue<Step> ready =
        new PriorityQueue<>(
            Comparator.comparing((Step step) -> !step.early).thenComparing(Step.BY_NAME));
    Map<Step, Integer> waiting = new HashMap<>();
    for (Step step : steps) {
      waiting.put(step, neighbours(predecessors, step).size());
      if (neighbours(predecessors, step).isEmpty()) {
        ready.add(step);
      }
    }
    List<Step> ordered = new ArrayList<>();
    while (!ready.isEmpty()) {
      Step step = ready.remove();
      waiting.remove(step);
      ordered.add(step);
      for (Step next : neighbours(successors, step)) {
        if (waiting.merge(next, -1, Integer::sum) == 0) {
          ready.add(next);
        }
      }
    }
    if (!waiting.isEmpty()) {
      throw Failure.rejected(
          "these steps wait for each other in a cycle: %s", cycle(waiting.keySet()));
    }
    return ordered;
  }

  /** Every stuck step waits for another stuck one, so going back must come round. */
  private List<Step> cycle(Set<Step> stuck) {
    Set<Step> walked = new LinkedHashSet<>();
    Step step = stuck.stream().min(Step.BY_NAME).orElseThrow();
    while (walked.add(step)) {
      step =
          neighbours(predecessors, step).stream()
              .filter(stuck::contains)
              .min(Step.BY_NAME)
              .orElseThrow();
    }
    List<Step> path = List.copyOf(walked);
    return path.subList(path.indexOf(step), path.size()).reversed();
  }

  private void spread(Map<Step, Integer> labels, Step from, Step to, Map<Step, Set<Step>> onward) {
    Integer label = labels.get(from);
    if (label == null) {
      return;
    }
    Deque<Step> open = new ArrayDeque<>(List.of(to));
    while (!open.isEmpty()) {
      Step step = open.pop();
      if (!links.contains(step) && label < labels.getOrDefault(step, Integer.MAX_VALUE)) {
        labels.put(step, label);
        open.addAll(neighbours(onward, step));
      }
    }
  }

  private static Set<Step> neighbours(Map<Step, Set<Step>> direction, Step step) {
    return direction.computeIfAbsent(step, _ -> new LinkedHashSet<>());
  }
}
