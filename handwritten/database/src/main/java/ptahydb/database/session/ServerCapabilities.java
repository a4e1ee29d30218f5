package ptahydb.database.session;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ptahydb.engine.ReleaseLines;
import ptahydb.generated.Capability;
import ptahydb.generated.ReleaseLine;
import ptahydb.kernel.Capabilities;

/** What a running server can do: its release line's defaults, changed by its feature flags. */
final class ServerCapabilities {
  // YDB 25.4.1.15 reports its branch, stable-25-4-1, in place of a version.
  private static final Pattern RELEASE =
      Pattern.compile("(?:stable-)?([0-9]{1,4})[.-]([0-9]{1,4})(?:[.-].*)?");

  private ServerCapabilities() {}

  static Capabilities of(String version, Map<String, Boolean> flags) {
    Map<String, Boolean> stated = new TreeMap<>(ReleaseLines.defaults(line(version)).stated());
    for (Capability capability : Capability.values()) {
      // YDB also removes a flag once its feature is always on, so an unlisted one decides nothing.
      if (capability.flags().stream().anyMatch(flags::containsKey)) {
        stated.put(
            capability.key(),
            capability.flags().stream().allMatch(flag -> flags.getOrDefault(flag, false)));
      }
    }
    return new Capabilities(stated);
  }

  /**
   * The newest line that is not newer than the server, as in Ptah: a server older than every line
   * takes the oldest, and a build that names no release takes the newest.
   */
  static ReleaseLine line(String version) {
    ReleaseLine[] newestFirst = ReleaseLine.values();
    int server = rank(version).orElse(Integer.MAX_VALUE);
    return Arrays.stream(newestFirst)
        .filter(line -> rank(line.line()).orElseThrow() <= server)
        .findFirst()
        .orElse(newestFirst[newestFirst.length - 1]);
  }

  static Optional<Integer> rank(String version) {
    Matcher release = RELEASE.matcher(version);
    return release.matches()
        ? Optional.of(
            Integer.parseInt(release.group(1)) * 10_000 + Integer.parseInt(release.group(2)))
        : Optional.empty();
  }
}
