package ptahydb.kernel.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Json;

/** How the values of a setting are read and written. */
public sealed interface ValueType<V> permits ScalarType, CompoundType {
  /** Refuses what the type does not take, saying what it takes and never quoting the value. */
  V read(Declaration declared);

  /** The one spelling of a value, which {@link #read} gives back. */
  Declaration write(V value);

  /** The value as one text, which is all that an attribute of a Go directive holds. */
  default String attribute(V value) {
    return write(value) instanceof Declaration.Scalar scalar
        ? scalar.text()
        : new String(Json.write(write(value)), UTF_8);
  }

  /** The value as the right side of a YQL setting. */
  String yql(V value);

  /** Whether YDB would treat two values alike. */
  default boolean same(V left, V right) {
    return left.equals(right);
  }
}
