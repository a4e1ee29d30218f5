package ptahydb.kernel.plan;

import java.util.Map;
import java.util.Optional;
import ptahydb.kernel.Reason;

/** What a source or a read holds of one model, and what it knows of the rest. */
public interface Side<T> {
  /** Every value that the side describes, in the order the host gave them. */
  Map<Subject, T> values();

  Known<T> known(Subject subject);

  /** The subjects that the side names only to say that it does not describe them, and why. */
  Map<Subject, Reason> unread();

  /** Why the database may hold an object of the model that is not among the values, if it may. */
  Optional<Reason> whyIncomplete();
}
