package ptahydb.kernel.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ptahydb.kernel.Reason;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.model.Shape;

/**
 * How a change is undone.
 *
 * @param left what the forward change leaves, and nothing after a drop
 * @param change the way back, unless YDB has none
 * @param limits what the way back does not restore
 */
public record Reversal<T>(Optional<T> left, Optional<Change<T>> change, List<Reason> limits) {
  public static <T> Reversal<T> of(FamilyRules<T> rules, Change<T> forward) {
    Shape<T> shape = rules.model().shape();
    List<Reason> limits = new ArrayList<>();
    rules.irrecoverable(forward).ifPresent(limits::add);
    return switch (forward) {
      case Change.Create<T>(T declared) -> {
        T left = rules.effective(declared);
        var drop = new Change.Drop<>(left);
        rules.irrecoverable(drop).ifPresent(limits::add);
        yield new Reversal<>(Optional.of(left), Optional.of(drop), limits);
      }
      case Change.Drop<T>(T held) ->
          new Reversal<>(
              Optional.empty(), Optional.of(new Change.Create<>(rules.declared(held))), limits);
      case Change.Alter<T>(T held, T declared) -> {
        T left = rules.outcome(held, declared);
        // Every setting is stated, since one that is left out may keep what the change gave it.
        T earlier = rules.declared(rules.effective(held));
        T target = rules.nearest(left, earlier);
        for (Setting<T, ?> kept :
            shape.differing(
                earlier, rules.declared(rules.effective(rules.outcome(left, target))))) {
          limits.add(
              Reason.of("%s is not restored in full: YDB cannot take the change back", kept));
        }
        Change<T> back = new Change.Alter<>(left, target);
        rules.irrecoverable(back).filter(_ -> limits.isEmpty()).ifPresent(limits::add);
        yield new Reversal<>(
            Optional.of(left),
            Optional.of(back)
                .filter(_ -> limits.isEmpty() || !rules.same(left, rules.outcome(left, target))),
            limits);
      }
    };
  }
}
