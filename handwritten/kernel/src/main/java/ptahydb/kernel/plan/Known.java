package ptahydb.kernel.plan;

import java.util.Optional;
import ptahydb.kernel.Reason;

/** What a source or a read says about one subject. Unread is never absent. */
public sealed interface Known<T> {
  record Present<T>(T value) implements Known<T> {}

  record Absent<T>() implements Known<T> {}

  record Unread<T>(Reason why) implements Known<T> {}

  /** For a look-up that is known to be complete. */
  static <T> Known<T> of(Optional<T> found) {
    return found.<Known<T>>map(Present::new).orElseGet(Absent::new);
  }
}
