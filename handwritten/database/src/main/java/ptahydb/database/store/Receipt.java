package ptahydb.database.store;

import com.google.protobuf.Message;
import java.util.Optional;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.kernel.Reason;

/**
 * What became of a write to a store.
 *
 * @param found the row that the decision saw, if there was one
 */
public record Receipt<M extends Message>(
    Outcome outcome, Optional<Reason> reason, Optional<Row<M>> found) {
  /** Inside the host's transaction, APPLIED holds only once that commits. */
  public enum Outcome {
    APPLIED,
    CONFLICT,
    REFUSED,
    UNKNOWN
  }

  static <M extends Message> Receipt<M> of(WriteOutcome write, Optional<Row<M>> found) {
    return switch (write) {
      case WriteOutcome.Applied _ -> new Receipt<>(Outcome.APPLIED, Optional.empty(), found);
      case WriteOutcome.Refused refused -> refused(refused.reason());
      case WriteOutcome.Unknown unknown ->
          new Receipt<>(Outcome.UNKNOWN, Optional.of(unknown.reason()), found);
    };
  }

  static <M extends Message> Receipt<M> refused(Reason why) {
    return new Receipt<>(Outcome.REFUSED, Optional.of(why), Optional.empty());
  }

  public boolean appliedToARow() {
    return outcome == Outcome.APPLIED && found.isPresent();
  }
}
