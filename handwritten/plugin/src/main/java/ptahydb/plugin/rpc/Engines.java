package ptahydb.plugin.rpc;

import static ptahydb.kernel.Reason.name;

import ptahydb.generated.Identity;
import ptahydb.kernel.Refusal;

/** The check of the engine that an offline request names. */
final class Engines {
  private Engines() {}

  static void require(String engine) {
    if (!engine.equals(Identity.ENGINE)) {
      throw Refusal.invalid("this provider serves only the engine %s", name(Identity.ENGINE));
    }
  }
}
