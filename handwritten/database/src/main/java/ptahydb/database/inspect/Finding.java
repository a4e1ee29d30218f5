package ptahydb.database.inspect;

import java.util.Optional;
import ptahydb.database.describe.HeldTable;
import ptahydb.engine.common.View;
import ptahydb.kernel.Reason;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.StoreLayout;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;

/** One thing a read found. */
public sealed interface Finding {
  /** A directory whose every entry was looked at. */
  record Listed(String directory) implements Finding {}

  record Table(SchemePath path, HeldTable table) implements Finding {}

  record Standalone(ModelValue<?> value) implements Finding {}

  record HeldView(View view) implements Finding {}

  /** A table or an object that exists and that no value describes. */
  record Unread(Subject subject, Reason why) implements Finding {}

  /** A scratch table of a rebuild that stopped, with what to do about it. */
  record Leftover(SchemePath path, Reason why) implements Finding {}

  /**
   * A read-only table that an async replication writes, or wrote.
   *
   * @param abandoned why it is to be named, if no replication that was read writes it
   */
  record Replica(SchemePath path, Optional<Reason> abandoned) implements Finding {}

  /** A table in which versioned migrations keep their records. */
  record StoreTable(SchemePath path, StoreLayout.Purpose purpose) implements Finding {}

  /** The node that holds Ptah's locks. */
  record LockNode(SchemePath path) implements Finding {}
}
