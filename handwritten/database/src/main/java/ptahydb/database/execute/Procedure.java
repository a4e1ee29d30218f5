package ptahydb.database.execute;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Operation;

/** How the operations of one family are checked, sent and confirmed. */
interface Procedure<T> {
  /** Refuses, before its batch writes anything, an operation that the rows would fail. */
  default void preflight(Operation<T> operation) {}

  /** What the operator must know wherever the operation stops, which leads the reason. */
  default Optional<Reason> aftermath(Operation<T> operation) {
    return Optional.empty();
  }

  /**
   * Refuses an operation whose subject is not as its plan found it.
   *
   * @return the check to make after the writes, which refuses a result that is not the planned one
   */
  Runnable prepare(Operation<T> operation);

  /** One call for each write, none of which has been made yet. */
  List<Supplier<WriteOutcome>> writes(Operation<T> operation);

  static <T> T present(Known<T> known) {
    return switch (known) {
      case Known.Present<T>(T value) -> value;
      case Known.Absent<T> _ -> throw Refusal.precondition("it does not exist");
      case Known.Unread<T>(Reason why) -> throw Refusal.precondition("it cannot be read: %s", why);
    };
  }

  static Refusal stale() {
    return Refusal.precondition("it has changed since the plan was made; plan again");
  }
}
