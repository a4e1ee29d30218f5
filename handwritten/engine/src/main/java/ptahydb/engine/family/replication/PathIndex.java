package ptahydb.engine.family.replication;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import ptahydb.kernel.SchemePath;

/** Values by path, found by whether their paths lie at, above or below another. */
final class PathIndex<V> {
  private final NavigableMap<String, V> values = new TreeMap<>();

  void put(SchemePath path, V value) {
    values.put(path + "/", value);
  }

  /** At the path or below it. A zero is the character after a slash. */
  List<V> within(SchemePath path) {
    return List.copyOf(values.subMap(path + "/", path + "0").values());
  }

  List<V> overlapping(SchemePath path) {
    Stream<V> above =
        path.ancestors().stream()
            .flatMap(directory -> Stream.ofNullable(values.get(directory + "/")));
    return Stream.concat(above, within(path).stream()).toList();
  }
}
