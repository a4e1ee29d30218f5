package ptahydb.engine;

import java.util.EnumSet;
import java.util.Map;
import java.util.TreeMap;
import ptahydb.generated.Capability;
import ptahydb.generated.ReleaseLine;
import ptahydb.kernel.Capabilities;

/** What a release line can do when nobody has changed its feature flags. */
public final class ReleaseLines {
  private ReleaseLines() {}

  public static ReleaseLine newest() {
    return EnumSet.allOf(ReleaseLine.class).iterator().next();
  }

  /** Every capability of the spec, the false ones included. */
  public static Capabilities defaults(ReleaseLine line) {
    Map<String, Boolean> stated = new TreeMap<>();
    for (Capability capability : Capability.values()) {
      stated.put(capability.key(), false);
    }
    line.capabilities().forEach(capability -> stated.put(capability.key(), true));
    return new Capabilities(stated);
  }
}
