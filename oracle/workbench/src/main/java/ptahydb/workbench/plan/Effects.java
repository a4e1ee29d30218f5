package ptahydb.workbench.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import ptahydb.wire.PlanningEffect.Action;
import ptahydb.workbench.Failure;
import ptahydb.workbench.plan.Precedence.Edge;
import ptahydb.workbench.schema.Key;

/** The order that follows from what steps do to a subject, and the orders that cannot be. */
final class Effects {

  private record Use(Step step, Action action) {}

  private Effects() {}

  /**
   * Orders the unordered uses of different contributions, which cannot see each other. Two writes
   * other than a drop and a creation have no natural order, and are left for {@link #verify}.
   */
  static List<Edge> infer(Collection<Step> steps, Precedence known) {
    List<Edge> inferred = new ArrayList<>();
    for (List<Use> uses : bySubject(steps.stream().sorted(Step.BY_NAME).toList()).values()) {
      for (Use write : uses.stream().filter(use -> use.action() != Action.READ).toList()) {
        for (Use other : uses) {
          Optional<Edge> natural = naturalOrder(write, other);
          if (natural.isPresent()
              && write.step().contribution != other.step().contribution
              && !known.precedes(write.step(), other.step())
              && !known.precedes(other.step(), write.step())) {
            known.add(natural.get());
            inferred.add(natural.get());
          }
        }
      }
    }
    return inferred;
  }

  /** Refuses a write that only chance puts before or after another use, and impossible lives. */
  static void verify(List<Step> ordered, Precedence precedence) {
    bySubject(ordered).forEach((subject, uses) -> verify(subject, uses, precedence));
  }

  private static void verify(Key subject, List<Use> uses, Precedence precedence) {
    if (uses.stream()
            .filter(use -> use.action() != Action.READ)
            .map(use -> use.step().id.getOwner())
            .distinct()
            .count()
        > 1) {
      throw Failure.rejected("%s is written both by the host and by the provider", subject);
    }
    List<Use> lastWrite = List.of();
    List<Use> reads = new ArrayList<>();
    for (Use use : uses) {
      boolean writes = use.action() != Action.READ;
      for (Use earlier : writes && !reads.isEmpty() ? reads : lastWrite) {
        if (!precedence.precedes(earlier.step(), use.step())) {
          throw Failure.rejected(
              "the steps %s and %s have unordered effects on %s",
              earlier.step(), use.step(), subject);
        }
      }
      Optional<Action> state =
          (lastWrite.isEmpty() ? reads : lastWrite).stream().findFirst().map(Use::action);
      if (state.isPresent() && (state.get() == Action.DROP) != (use.action() == Action.CREATE)) {
        throw Failure.rejected(
            "the step %s has the effect %s on %s after %s",
            use.step(), use.action(), subject, state.get());
      }
      if (writes) {
        lastWrite = List.of(use);
        reads.clear();
      } else {
        reads.add(use);
      }
    }
  }

  private static Optional<Edge> naturalOrder(Use write, Use other) {
    Edge writeFirst = new Edge(write.step(), other.step());
    if (other.action() != Action.READ) {
      return Optional.of(writeFirst)
          .filter(_ -> write.action() == Action.DROP && other.action() == Action.CREATE);
    }
    boolean readsTheOld =
        write.action() == Action.DROP || (write.action() == Action.ALTER && other.step().early);
    return Optional.of(readsTheOld ? new Edge(other.step(), write.step()) : writeFirst);
  }

  private static Map<Key, List<Use>> bySubject(List<Step> steps) {
    Map<Key, List<Use>> uses = new TreeMap<>();
    for (Step step : steps) {
      step.effects.forEach((subject, action) ->
          uses.computeIfAbsent(subject, _ -> new ArrayList<>()).add(new Use(step, action)));
    }
    return uses;
  }
}
