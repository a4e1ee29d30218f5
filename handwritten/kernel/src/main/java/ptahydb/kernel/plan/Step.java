package ptahydb.kernel.plan;

import java.util.List;
import java.util.stream.Stream;
import ptahydb.kernel.Reason;

/**
 * An operation in a plan.
 *
 * @param replaces the host's steps that it stands for
 * @param notes what the plan prints above it
 */
public record Step(
    Operation<?> operation, Timing timing, List<HostStep> replaces, List<Reason> notes) {
  public enum Timing {
    /** Where the host puts such a step. */
    USUAL,
    /** Wherever its dependencies allow. */
    FLOATING,
    /** Floating, and before any other step that is ready. */
    PROMPT,
    /** Prompt, and before the host drops any view. */
    FIRST,
    /** Floating, and after each of the host's steps that does not need it. */
    LAST
  }

  /** A placeholder in the host's own sequence, with its place there and what it says it writes. */
  public record HostStep(int position, List<Effect> writes) {
    /** The index or the column it is about; for a rename, the one that goes. */
    public Effect first() {
      return writes.getFirst();
    }

    /** A step on a column or an index also reads its table. */
    Stream<Effect> effects() {
      Subject subject = first().subject();
      var read = new Effect(Subject.table(subject.path()), Effect.Action.READ);
      return Stream.concat(Stream.of(read).filter(_ -> subject.isPart()), writes.stream());
    }
  }

  public Step(Operation<?> operation) {
    this(operation, Timing.USUAL, List.of(), List.of());
  }

  public Step timed(Timing other) {
    return new Step(operation, other, replaces, notes);
  }

  public Step replacing(List<HostStep> steps) {
    return new Step(operation, timing, steps, notes);
  }

  public Step noting(Reason... said) {
    return new Step(operation, timing, replaces, List.of(said));
  }

  /** The operation's effects, and those of the host's steps, which it must repeat. */
  public List<Effect> effects() {
    return Stream.concat(operation.effects().stream(), replaces.stream().flatMap(HostStep::effects))
        .distinct()
        .toList();
  }
}
