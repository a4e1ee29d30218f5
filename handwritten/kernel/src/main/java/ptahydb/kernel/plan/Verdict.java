package ptahydb.kernel.plan;

import ptahydb.kernel.Reason;
import ptahydb.kernel.plan.Known.Absent;
import ptahydb.kernel.plan.Known.Present;
import ptahydb.kernel.plan.Known.Unread;

/** What the one comparer decides for a subject. */
public sealed interface Verdict<T> {
  /** Both sides hold the subject, and it is as declared. */
  record Same<T>() implements Verdict<T> {}

  record Differs<T>(Change<T> change) implements Verdict<T> {}

  /** The source does not speak for the subject, or neither side holds it. */
  record Unmanaged<T>() implements Verdict<T> {}

  /** The source asks for something, and the read cannot tell whether it holds. */
  record Undecided<T>(Reason why) implements Verdict<T> {}

  static <T> Verdict<T> of(FamilyRules<T> rules, Known<T> desired, Known<T> current) {
    return switch (desired) {
      case Unread<T> _ -> new Unmanaged<>();
      case Absent<T> _ ->
          switch (current) {
            case Unread<T>(Reason why) -> new Undecided<>(why);
            case Absent<T> _ -> new Unmanaged<>();
            case Present<T>(T held) -> new Differs<>(new Change.Drop<>(held));
          };
      case Present<T>(T declared) ->
          switch (current) {
            case Unread<T>(Reason why) -> new Undecided<>(why);
            case Absent<T> _ -> new Differs<>(new Change.Create<>(declared));
            case Present<T>(T held) when rules.whyUndecided(held, declared).isPresent() ->
                new Undecided<>(rules.whyUndecided(held, declared).orElseThrow());
            case Present<T>(T held) ->
                rules.satisfies(held, declared)
                    ? new Same<>()
                    : new Differs<>(new Change.Alter<>(held, declared));
          };
    };
  }
}
