package ptahydb.tests.tables;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ptahydb.sandbox.Controls;

/**
 * What a sandbox holds beside the definitions of its tables, read without the provider.
 *
 * @param contents by path, with each name that the server made up as GUID
 */
record HeldObjects(
    Map<String, String> contents, Map<String, List<String>> grants, String principals) {
  private static final Pattern GUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{8}){3}");

  static HeldObjects of(Controls sandbox) {
    var held = new HeldObjects(new TreeMap<>(), new TreeMap<>(), sandbox.principals());
    for (String path : sandbox.paths()) {
      String name = GUID.matcher(path.replaceFirst("^/local/?", "")).replaceAll("GUID");
      sandbox
          .contents(path)
          .ifPresent(text -> held.contents.put(name, GUID.matcher(text).replaceAll("GUID")));
      Optional.of(sandbox.grants(path))
          .filter(grants -> !grants.isEmpty())
          .ifPresent(grants -> held.grants.put(name, grants));
    }
    return held;
  }

  /**
   * The paths of the objects that a schema declares, which pools and a replication's streams are
   * not.
   */
  Set<String> paths() {
    return contents.keySet().stream()
        .filter(path -> !path.startsWith(".") && !path.endsWith("GUID"))
        .collect(Collectors.toSet());
  }
}
