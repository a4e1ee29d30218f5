package ptahydb.kernel.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ptahydb.kernel.Reason;

/**
 * How a change is undone.
 *
 * @param left what the forward change leaves, and nothing after a drop
 * @param change the way back, unless YDB has none
 * @param limits what the way back does not restore
 */
public record Reversal<T>(Optional<T> left, Optional<Change<T>> change, List<Reason> limits) {
  public static <T> Reversal<T> of(FamilyRules<T> rules, Change<T> forward) {
    List<Reason> limits = new ArrayList<>();
    rules.irrecoverable(forward).ifPresent(limits::add);
    return switch (forward) {
      case Change.Create<T>(T declared) -> {
        T left = rules.effective(declared);
        var drop = new Change.Drop<>(left);
        rules.hazard(drop).loss().ifPresent(limits::add);
        yield new Reversal<>(Optional.of(left), Optional.of(drop), limits);
      }
      case Change.Drop<T>(T held) when rules.whyNotAgain(held).isPresent() -> {
        limits.add(Reason.of("it is not created again: %s", rules.whyNotAgain(held).orElseThrow()));
        yield new Reversal<>(Optional.empty(), Optional.empty(), limits);
      }
      case Change.Drop<T>(T held) -> {
        rules
            .model()
            .shape()
            .unstated(held)
            .ifPresent(what ->
                limits.add(
                    Reason.of("it comes back without what no declaration states: %s", what)));
        yield new Reversal<>(
            Optional.empty(), Optional.of(new Change.Create<>(rules.declared(held))), limits);
      }
      case Change.Alter<T>(T held, T declared) -> {
        T left = rules.outcome(held, declared);
        // Every setting is stated, since one that is left out may keep what the change gave it.
        T earlier = rules.declared(rules.effective(held));
        T target = rules.nearest(left, earlier);
        rules
            .unrestored(earlier, rules.declared(rules.effective(rules.outcome(left, target))))
            .ifPresent(limits::add);
        Change<T> back = new Change.Alter<>(left, target);
        rules.hazard(back).loss().filter(loss -> !says(limits, loss)).ifPresent(limits::add);
        yield new Reversal<>(
            Optional.of(left),
            Optional.of(back)
                .filter(_ -> limits.isEmpty() || !rules.same(left, rules.outcome(left, target))),
            limits);
      }
    };
  }

  private static boolean says(List<Reason> limits, Reason loss) {
    return limits.stream().anyMatch(limit -> limit.line().equals(loss.line()));
  }
}
