package ptahydb.sandbox.table;

import static ptahydb.sandbox.value.Null.NULL;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.Stream;

/** The keys between two key prefixes, both included. An empty prefix bounds nothing. */
public record KeyRange(List<Object> low, List<Object> high) {
  public static final KeyRange ALL = startingWith(List.of());

  /** YDB's key order: NULL first, and a prefix before the keys it starts. */
  static final Comparator<List<Object>> ORDER =
      ((Comparator<List<Object>>) KeyRange::compareCommon).thenComparingInt(List::size);

  /** Sorts after every value, to make a prefix an upper bound. */
  private static final Object ABOVE_ALL = new Object();

  public static KeyRange startingWith(List<Object> prefix) {
    return new KeyRange(prefix, prefix);
  }

  /** The keys that are in both ranges. */
  public KeyRange and(KeyRange other) {
    return new KeyRange(
        ORDER.compare(low, other.low) > 0 ? low : other.low,
        ORDER.compare(end(), other.end()) < 0 ? high : other.high);
  }

  /** The keys of both ranges, and those between them. */
  public KeyRange or(KeyRange other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    return new KeyRange(
        ORDER.compare(low, other.low) < 0 ? low : other.low,
        ORDER.compare(end(), other.end()) > 0 ? high : other.high);
  }

  private boolean isEmpty() {
    return ORDER.compare(low, end()) > 0;
  }

  private List<Object> end() {
    return past(high);
  }

  /** The bound that lies just above every key with the prefix. */
  public static List<Object> past(List<Object> prefix) {
    return Stream.concat(prefix.stream(), Stream.of(ABOVE_ALL)).toList();
  }

  <V> NavigableMap<List<Object>, V> of(NavigableMap<List<Object>, V> byKey) {
    return isEmpty() ? Collections.emptyNavigableMap() : byKey.subMap(low, true, end(), true);
  }

  private static int compareCommon(List<Object> left, List<Object> right) {
    int order = 0;
    for (int i = 0; order == 0 && i < Math.min(left.size(), right.size()); i++) {
      order = compare(left.get(i), right.get(i));
    }
    return order;
  }

  @SuppressWarnings("unchecked") // The values of one key column are all of one comparable class.
  private static int compare(Object left, Object right) {
    return rank(left) == 0 && rank(right) == 0
        ? ((Comparable<Object>) left).compareTo(right)
        : Integer.compare(rank(left), rank(right));
  }

  private static int rank(Object value) {
    return value == NULL ? -1 : value == ABOVE_ALL ? 1 : 0;
  }
}
