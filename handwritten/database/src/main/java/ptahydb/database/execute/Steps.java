package ptahydb.database.execute;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

/** Writes that YDB applies one by one, reported as one. */
public final class Steps {
  private Steps() {}

  /**
   * Stops at the first that is not confirmed. Once one has applied, the whole is no longer refused.
   *
   * @throws Refusal only if nothing was sent
   */
  public static WriteOutcome inOrder(List<Supplier<WriteOutcome>> steps) {
    for (int done = 0; done < steps.size(); done++) {
      WriteOutcome outcome;
      try {
        outcome = steps.get(done).get();
      } catch (Refusal refusal) {
        if (done == 0) {
          throw refusal;
        }
        return partWay(refusal.reason());
      }
      if (outcome instanceof WriteOutcome.Refused refused && done > 0) {
        return partWay(refused.reason());
      }
      if (!(outcome instanceof WriteOutcome.Applied)) {
        return outcome;
      }
    }
    return new WriteOutcome.Applied();
  }

  private static WriteOutcome partWay(Reason why) {
    return new WriteOutcome.Unknown(
        Reason.of("it stopped part way, and running it again finishes it: %s", why),
        Optional.empty());
  }
}
