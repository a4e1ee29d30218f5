package ptahydb.engine;

import java.util.Arrays;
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

  /** What a line can do, in the names that Ptah knows. */
  public static Map<String, Boolean> forHost(ReleaseLine line) {
    Map<String, Boolean> stated = new TreeMap<>(defaults(line).stated());
    Arrays.stream(Capability.values())
        .filter(capability -> capability.statedIn() == Capability.StatedIn.OWN)
        .forEach(capability -> stated.remove(capability.key()));
    return stated;
  }

  /**
   * Whether a target has one of the provider's own capabilities. The host carries none of those to
   * an offline call, and there the newest line decides whose fixed capabilities the target has.
   */
  public static boolean has(Capabilities target, Capability own) {
    if (target.stated().containsKey(own.key())) {
      return target.has(own);
    }
    return Arrays.stream(ReleaseLine.values())
        .map(ReleaseLine::capabilities)
        .filter(line ->
            line.stream()
                .filter(it -> it.statedIn() == Capability.StatedIn.SESSION && it.flags().isEmpty())
                .allMatch(target::has))
        .anyMatch(line -> line.contains(own));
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
