package ptahydb.database.describe;

import com.google.protobuf.Message;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * What was read from each message. Most tables and indexes of a database hold the same settings as
 * many others, so each set is read once.
 */
final class Memo<M extends Message, T> {
  private static final int MOST = 1024;

  private final Map<M, T> known = new ConcurrentHashMap<>();

  /** The result of the read must follow from the message alone. A refusal is not kept. */
  T of(M message, Function<M, T> read) {
    T value = known.get(message);
    if (value == null) {
      value = read.apply(message);
      if (known.size() < MOST) {
        known.put(message, value);
      }
    }
    return value;
  }
}
