package ptahydb.kernel;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * The results of a pure function. Most tables and indexes of a database hold the same settings as
 * many others, so each set is worked on once.
 */
public final class Memo<K, V> {
  private static final int MOST = 1024;

  private final Map<K, V> known = new ConcurrentHashMap<>();

  /** The result must follow from the key alone, and never change. A refusal is not kept. */
  public V of(K key, Function<K, V> work) {
    V value = known.get(key);
    if (value == null) {
      value = work.apply(key);
      // Forgetting all, and not refusing more, keeps keys that occur once from filling it for good.
      if (known.size() >= MOST) {
        known.clear();
      }
      known.put(key, value);
    }
    return value;
  }
}
