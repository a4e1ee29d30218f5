package ptahydb.kernel.model;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import ptahydb.kernel.Refusal;

/** The settings of a record that is being put together. */
public final class Draft<T> {
  private final Shape<T> shape;
  private final @Nullable Object[] values;

  Draft(Shape<T> shape) {
    this.shape = shape;
    values = new Object[shape.settings().size()];
  }

  @CanIgnoreReturnValue
  public <V> Draft<T> set(Setting<T, V> setting, V value) {
    values[setting.position] = value;
    return this;
  }

  @CanIgnoreReturnValue
  public Draft<T> clear(Setting<T, ?> setting) {
    values[setting.position] = null;
    return this;
  }

  /** Takes a setting as another record states it, or omits it. */
  @CanIgnoreReturnValue
  public <V> Draft<T> copy(Setting<T, V> setting, T from) {
    values[setting.position] = setting.in(from).orElse(null);
    return this;
  }

  @SuppressWarnings("unchecked") // A setting's place only ever holds its own type.
  public <V> Optional<V> optional(Setting<T, V> setting) {
    return Optional.ofNullable((V) values[setting.position]);
  }

  public <V> V required(Setting<T, V> setting) {
    return optional(setting).orElseThrow(() -> Refusal.invalid("%s is required", setting));
  }

  public <E> List<E> list(Setting<T, List<E>> setting) {
    return optional(setting).orElse(List.of());
  }

  public T build() {
    return shape.construct(this);
  }
}
