package ptahydb.database.execute;

import java.util.Optional;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

/**
 * What is known of a batch.
 *
 * @param applied how many units, from the first, YDB confirmed
 * @param stop what became of the next unit, unless there is none
 */
public record BatchResult(int applied, Optional<Stop> stop) {
  public record Stop(Fate fate, Cause cause, Reason reason) {}

  public enum Fate {
    /** Nothing of the unit was sent. */
    NOT_SENT,
    /** Provably, nothing of it was applied. */
    REFUSED,
    /** Some or all of it may have been applied. */
    UNKNOWN
  }

  /** The causes that the host acts on. */
  public enum Cause {
    STATEMENT_TIMEOUT,
    /** The host's transaction lost to another, and may be run again. */
    CONFLICT,
    /** A unit would leave the session's dev realm. */
    REALM_ESCAPE,
    OTHER
  }

  static BatchResult complete(int applied) {
    return new BatchResult(applied, Optional.empty());
  }

  public static BatchResult notSent(int applied, Refusal refusal) {
    return new BatchResult(
        applied, Optional.of(new Stop(Fate.NOT_SENT, Cause.OTHER, refusal.reason())));
  }
}
