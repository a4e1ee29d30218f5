package ptahydb.engine.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.Effect.Action;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Subject;

/**
 * What YDB needs of an order beyond the host's own, which creates before it drops. Operations are
 * named by their place in the list they were given in.
 *
 * @param floating the operations that must leave the place the host would give them
 */
public record Plan(List<Dependency> dependencies, Set<Integer> floating) {
  public record Dependency(int before, int after) {}

  public static Plan order(List<Step> steps) {
    List<Operation<?>> operations = steps.stream().<Operation<?>>map(Step::operation).toList();
    var plan = new Plan(new ArrayList<>(), new HashSet<>());
    Map<SchemePath, Integer> createdPaths = new HashMap<>();
    Map<SchemePath, Integer> droppedPaths = new HashMap<>();
    Set<Effect> effects = new HashSet<>();
    for (int i = 0; i < operations.size(); i++) {
      Operation<?> operation = operations.get(i);
      effects.addAll(steps.get(i).effects());
      if (operation.isInScheme() && operation.change().action() != Action.ALTER) {
        boolean creates = operation.change().action() == Action.CREATE;
        (creates ? createdPaths : droppedPaths).put(operation.subject().path(), i);
      }
    }
    for (int i = 0; i < operations.size(); i++) {
      Operation<?> operation = operations.get(i);
      Action action = operation.change().action();
      if (operation.isInScheme() && action == Action.CREATE) {
        plan.followDropsInTheWay(operations, i, droppedPaths);
      } else if (operation.isInScheme() && action == Action.DROP) {
        refuseCreationAbove(operation.subject(), createdPaths::containsKey);
      }
      // The host lets a subject be dropped and created again only when the drop floats.
      boolean createdAgain =
          steps.get(i).effects().stream()
              .anyMatch(e ->
                  e.action() == Action.DROP
                      && effects.contains(new Effect(e.subject(), Action.CREATE)));
      if (createdAgain || steps.get(i).timing() != Step.Timing.USUAL) {
        plan.floating.add(i);
      }
    }
    return plan;
  }

  /** An object needs its own path free, and every path above it to be a directory. */
  private void followDropsInTheWay(
      List<Operation<?>> operations, int creation, Map<SchemePath, Integer> droppedPaths) {
    Subject created = operations.get(creation).subject();
    List<SchemePath> needed = new ArrayList<>(created.path().ancestors());
    needed.add(created.path());
    for (SchemePath path : needed) {
      Integer drop = droppedPaths.get(path);
      if (drop == null) {
        continue;
      }
      // A table's step keeps the host's place, so the other one has to move.
      List<Integer> movable =
          List.of(drop, creation).stream()
              .filter(step -> !operations.get(step).subject().kind().equals(Subject.TABLE))
              .toList();
      if (movable.isEmpty()) {
        throw Refusal.unsupported(
            "%s needs table %s gone, and Ptah drops tables after it creates them; apply the drop"
                + " first",
            created, path);
      }
      floating.addAll(movable);
      dependencies.add(new Dependency(drop, creation));
    }
  }

  /**
   * YDB keeps a directory after its last object goes, and YQL has no statement that removes one.
   */
  public static void refuseCreationAbove(Subject dropped, Predicate<SchemePath> created) {
    for (SchemePath directory : dropped.path().ancestors()) {
      if (created.test(directory)) {
        throw Refusal.unsupported(
            "this plan drops %s and creates an object at %s, which stays a directory after the drop;"
                + " apply the drop and remove the directory first",
            dropped, directory);
      }
    }
  }
}
