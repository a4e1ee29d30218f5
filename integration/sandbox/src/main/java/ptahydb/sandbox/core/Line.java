package ptahydb.sandbox.core;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The release lines the sandbox can play, oldest first. */
public enum Line {
  V25_1,
  V25_2,
  V25_3,
  V25_4,
  V26_1,
  V26_2;

  private static final Pattern VERSION =
      Pattern.compile("(?:stable-)?(\\d+)[.-](\\d+)(?:[.-]\\d+)*");

  /** Finds the line of a version written as servers report it: 26.2.1.14 or stable-25-4-1. */
  static Line of(String version) {
    Matcher parts = VERSION.matcher(version);
    String wanted = parts.matches() ? parts.group(1) + "." + parts.group(2) : "";
    return Stream.of(values())
        .filter(line -> line.toString().equals(wanted))
        .findFirst()
        .orElseThrow(() ->
            new IllegalArgumentException(
                "server version %s is on none of the release lines %s"
                    .formatted(version, List.of(values()))));
  }

  @Override
  public String toString() {
    return name().substring(1).replace('_', '.');
  }
}
