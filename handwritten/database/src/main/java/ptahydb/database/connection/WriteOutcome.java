package ptahydb.database.connection;

import java.util.Optional;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;

/** What is known of a write that was sent. One that was not sent ends in a refusal instead. */
public sealed interface WriteOutcome {
  record Applied() implements WriteOutcome {}

  /** Nothing was applied, provably. With no answer from YDB, the status is CANCELLED. */
  record Refused(Reason reason, StatusCode status) implements WriteOutcome {}

  /** It may have been applied, or may still be. There is no status if YDB did not answer. */
  record Unknown(Reason reason, Optional<StatusCode> status) implements WriteOutcome {}

  /** Refuses a write that is not confirmed, for one that follows another in its unit. */
  default void require() {
    fault()
        .ifPresent(reason -> {
          throw Refusal.precondition("%s", reason);
        });
  }

  /** Why it is not known to be applied, unless it is. */
  default Optional<Reason> fault() {
    return switch (this) {
      case Applied() -> Optional.empty();
      case Refused refused -> Optional.of(refused.reason());
      case Unknown unknown -> Optional.of(unknown.reason());
    };
  }

  default boolean answered(StatusCode code) {
    return switch (this) {
      case Applied() -> code == StatusCode.SUCCESS;
      case Refused refused -> refused.status() == code;
      case Unknown unknown -> unknown.status().equals(Optional.of(code));
    };
  }
}
