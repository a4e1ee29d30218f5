package ptahydb.workbench.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ptahydb.workbench.plan.Precedence.Edge;
import ptahydb.workbench.schema.Key;

/**
 * The order of the host's own steps. A grant or a revocation on a provider's object follows the
 * steps ahead of it, but only a change of a role, or another on the same object, waits for it.
 */
final class HostOrder {

  private HostOrder() {}

  /** Adds the edges, and returns the steps that each wait for the one before. */
  static List<Step> link(List<Step> sequence, List<Edge> edges) {
    List<Step> fixed = new ArrayList<>(List.of(sequence.getFirst()));
    Map<Key, Step> lastOnObject = new HashMap<>();
    for (Step step : sequence.subList(1, sequence.size())) {
      edges.add(new Edge(fixed.getLast(), step));
      Optional<Key> access = written(step, "object_access");
      if (access.isPresent()) {
        Optional.ofNullable(lastOnObject.put(access.get(), step))
            .ifPresent(earlier -> edges.add(new Edge(earlier, step)));
        continue;
      }
      if (written(step, "role").isPresent()) {
        lastOnObject.values().forEach(earlier -> edges.add(new Edge(earlier, step)));
        lastOnObject.clear();
      }
      fixed.add(step);
    }
    return fixed;
  }

  private static Optional<Key> written(Step step, String kind) {
    return step.effects.keySet().stream().filter(key -> key.kind().equals(kind)).findAny();
  }
}
