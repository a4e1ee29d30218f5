package ptahydb.kernel;

import java.util.Map;

/** What a session or a release line states about a target. What it leaves out, the target lacks. */
public record Capabilities(Map<String, Boolean> stated) {
  public boolean has(Requirement capability) {
    return stated.getOrDefault(capability.key(), false);
  }

  /** Refuses {@code what} on a target without the capability, naming the flag and the way out. */
  public void require(Requirement capability, Mention what) {
    if (has(capability)) {
      return;
    }
    Reason lack =
        Reason.of(
            "%s requires target capability %s, unavailable on this ydb target", what, capability);
    if (capability.flags().isEmpty()) {
      throw Refusal.unsupported("%s", lack);
    }
    throw Refusal.unsupported(
        "%s; YDB keeps it behind feature flag %s: turn the flag on and add"
            + " monitoring=http://host:8765 to the URL, so that the flags are read before planning",
        lack, Reason.term(capability.flags().getFirst()));
  }
}
