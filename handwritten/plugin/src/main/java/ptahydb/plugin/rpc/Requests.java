package ptahydb.plugin.rpc;

import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import com.google.errorprone.annotations.CompileTimeConstant;
import ptahydb.kernel.Refusal;

/** The checks of a request's shape that several RPCs share. */
final class Requests {
  private Requests() {}

  static void require(boolean holds, @CompileTimeConstant String what) {
    if (!holds) {
      throw Refusal.invalid("the request needs %s", term(what));
    }
  }

  static void requireId(String requestId) {
    require(!requestId.isEmpty(), "a request id");
  }

  static void requireBound(int bound, int most) {
    if (bound < 1 || bound > most) {
      throw Refusal.invalid("the request needs a bound from 1 to %s", number(most));
    }
  }
}
