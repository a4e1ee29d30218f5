package ptahydb.kernel.model;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import ptahydb.kernel.Refusal;

/** The settings of a record that is being put together. */
public final class Draft<T> {
  private final Shape<T> shape;
  private final IdentityHashMap<Setting<T, ?>, Object> values = new IdentityHashMap<>();

  Draft(Shape<T> shape) {
    this.shape = shape;
  }

  @CanIgnoreReturnValue
  public <V> Draft<T> set(Setting<T, V> setting, V value) {
    values.put(setting, value);
    return this;
  }

  @CanIgnoreReturnValue
  public Draft<T> clear(Setting<T, ?> setting) {
    values.remove(setting);
    return this;
  }

  /** Takes a setting as another record states it, or omits it. */
  @CanIgnoreReturnValue
  public <V> Draft<T> copy(Setting<T, V> setting, T from) {
    Optional<V> value = setting.in(from);
    return value.isPresent() ? set(setting, value.get()) : clear(setting);
  }

  @SuppressWarnings("unchecked") // Only set() writes the map, with the setting's own type.
  public <V> Optional<V> optional(Setting<T, V> setting) {
    return Optional.ofNullable((V) values.get(setting));
  }

  public <V> V required(Setting<T, V> setting) {
    return optional(setting).orElseThrow(() -> Refusal.invalid("%s is required", setting));
  }

  public <E> List<E> list(Setting<T, List<E>> setting) {
    return optional(setting).orElse(List.of());
  }

  public T build() {
    return shape.constructor().apply(this);
  }
}
