package ptahydb.plugin.rpc;

import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import com.google.errorprone.annotations.CompileTimeConstant;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.Reference;

/** The checks of a request's shape that several RPCs share. */
final class Requests {
  /** The contract's bound on the rows of a page, the keys of a batch and the records of a read. */
  static final int MAX_ROWS = 10_000;

  private Requests() {}

  static void require(boolean holds, @CompileTimeConstant String what) {
    if (!holds) {
      throw Refusal.invalid("the request needs %s", term(what));
    }
  }

  static void requireId(String requestId) {
    require(!requestId.isEmpty(), "a request id");
  }

  /** The table of a row operation. The session, not the reference, says which database it is in. */
  static SchemePath table(Reference table) {
    require(table.getKind().equals(Subject.TABLE) && !table.getName().isEmpty(), "a table");
    return new SchemePath(directory(table.getSchema()), table.getName());
  }

  static String directory(String schema) {
    return schema.equals("/") ? "" : schema;
  }

  static void requireBound(int bound, int most) {
    if (bound < 1 || bound > most) {
      throw Refusal.invalid("the request needs a bound from 1 to %s", number(most));
    }
  }
}
