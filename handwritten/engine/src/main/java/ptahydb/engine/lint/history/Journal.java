package ptahydb.engine.lint.history;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes to the history's maps, and can take them back. Copying the maps would be quadratic. */
final class Journal {
  private final Deque<Runnable> undo = new ArrayDeque<>();

  /** A null value removes the key. */
  <K, V> void set(Map<K, V> map, K key, @Nullable V value) {
    V before = write(map, key, value);
    undo.push(() -> write(map, key, before));
  }

  void onRollback(Runnable step) {
    undo.push(step);
  }

  void commit() {
    undo.clear();
  }

  void rollback() {
    while (!undo.isEmpty()) {
      undo.pop().run();
    }
  }

  @CanIgnoreReturnValue
  private static <K, V> @Nullable V write(Map<K, V> map, K key, @Nullable V value) {
    return value == null ? map.remove(key) : map.put(key, value);
  }
}
