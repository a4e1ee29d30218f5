package ptahydb.database.execute;

import java.util.List;
import java.util.function.Supplier;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Operation;

/** How the operations of one family are checked, sent and confirmed. */
interface Procedure<T> {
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
