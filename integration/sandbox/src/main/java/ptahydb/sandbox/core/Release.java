package ptahydb.sandbox.core;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The server being played: its version, and the flags its operator set. */
public record Release(String version, Line line, Map<Flag, Boolean> overrides) {

  /** Reads a version, and flags under the names the server gives them. */
  public static Release of(String version, Map<String, Boolean> flags) {
    var defaults = new Release(version, Line.of(version), Map.of());
    Map<Flag, Boolean> overrides = new EnumMap<>(Flag.class);
    flags.forEach((name, on) -> overrides.put(defaults.listedFlag(name), on));
    return new Release(version, defaults.line, overrides);
  }

  public List<Flag> listedFlags() {
    return Stream.of(Flag.values()).filter(flag -> flag.listedOn(line)).toList();
  }

  public boolean has(Flag flag) {
    return overrides.getOrDefault(flag, flag.defaultOn(line));
  }

  public boolean before(Line other) {
    return line.compareTo(other) < 0;
  }

  private Flag listedFlag(String name) {
    List<String> names = listedFlags().stream().map(Flag::serverName).toList();
    if (!names.contains(name)) {
      throw new IllegalArgumentException(
          "release line %s has no feature flag %s; it has %s".formatted(line, name, names));
    }
    return listedFlags().get(names.indexOf(name));
  }
}
