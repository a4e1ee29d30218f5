package ptahydb.engine.plan;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import ptahydb.engine.Families;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Model.Placement;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Need;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Side;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.plan.Surroundings;

/**
 * The order that follows from what objects need of each other: a step runs after the writes of what
 * its object will need, and before the writes of what it needed until then.
 */
public final class Needs {

  private Needs() {}

  /** Adds that order to a plan, and frees each step that its usual place would hold against it. */
  public static void order(List<Step> steps, Surroundings around, Plan plan) {
    String database = around.databasePath();
    var writers = new Writers(steps);
    if (steps.stream().anyMatch(step -> step.operation().change() instanceof Change.Drop)) {
      Families.placed(Placement.PATH).forEach(rules -> protectKept(rules, around, writers));
    }
    for (int step = 0; step < steps.size(); step++) {
      Operation<?> operation = steps.get(step).operation();
      Set<Integer> earlier = new LinkedHashSet<>();
      for (Subject needed : awaited(operation, database)) {
        if (writers.remove(needed)) {
          throw dropped(operation.subject(), needed);
        }
        earlier.addAll(writers.of(needed));
      }
      Set<Integer> later = new LinkedHashSet<>();
      released(operation, database).forEach(needed -> later.addAll(writers.of(needed)));
      later.removeAll(earlier);
      earlier.remove(step);
      later.remove(step);
      for (int writer : earlier) {
        plan.dependencies().add(new Plan.Dependency(writer, step));
      }
      for (int writer : later) {
        plan.dependencies().add(new Plan.Dependency(step, writer));
      }
    }
    Places.free(steps, plan);
  }

  /** YDB would drop most of what an object needs, and leave the object to fail. */
  private static <T> void protectKept(FamilyRules<T> rules, Surroundings around, Writers writers) {
    for (Side<T> side : List.of(around.held(rules), around.heldElsewhere(rules))) {
      side.values()
          .forEach((subject, held) ->
              protectKept(new ModelValue<>(rules, subject, held), around.databasePath(), writers));
    }
  }

  static <T> void protectKept(ModelValue<T> held, String database, Writers writers) {
    var kept =
        new Operation<>(
            held.rules(), held.subject(), new Change.Alter<>(held.value(), held.value()));
    for (Subject needed : awaited(kept, database)) {
      if (writers.remove(needed) && writers.of(held.subject()).isEmpty()) {
        throw dropped(held.subject(), needed);
      }
    }
  }

  /** What lets the host order a step after the steps of another service. */
  public static List<Effect> reads(Step step, String database) {
    Set<Subject> known = step.effects().stream().map(Effect::subject).collect(Collectors.toSet());
    return awaited(step.operation(), database).stream()
        .filter(needed -> !needed.kind().isEmpty() && !known.contains(needed))
        .map(needed -> new Effect(needed, Effect.Action.READ))
        .toList();
  }

  public static Refusal dropped(Subject user, Subject needed) {
    return Refusal.invalid(
        "%s needs %s, which the plan drops; declare that too, or change what names it",
        user, needed.kind().isEmpty() ? needed.path() : needed);
  }

  private static <T> List<Subject> awaited(Operation<T> operation, String database) {
    return resolve(operation.rules().awaits(operation.change()), database);
  }

  private static <T> List<Subject> released(Operation<T> operation, String database) {
    return resolve(
        operation.change().before().map(operation.rules()::needs).orElse(List.of()), database);
  }

  public static List<Subject> resolve(List<Need> needs, String database) {
    return needs.stream().flatMap(need -> need.in(database).stream()).distinct().toList();
  }
}
