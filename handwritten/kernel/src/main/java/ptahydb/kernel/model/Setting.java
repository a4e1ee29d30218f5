package ptahydb.kernel.model;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Requirement;
import ptahydb.kernel.source.Declaration;

/** One component of a model record {@code T}, with everything the spec says about it. */
public final class Setting<T, V> implements Mention {
  /** What a change of the setting on an object that exists may do. */
  public enum Alter {
    IN_PLACE,
    GROW_ONLY,
    REFUSE
  }

  /** The yes-or-no facts of a setting. */
  public enum Trait {
    /** Every value states it. */
    REQUIRED,
    /** A declaration that omits it leaves it as the database holds it. */
    KEPT_WHEN_OMITTED,
    /** Only a read states it; it is neither declared nor compared. */
    OBSERVED_ONLY,
    /** It stays in a read that is converted to a declaration, to say what that lacks. */
    REPORTS_LOSS
  }

  /** What the spec says about a setting, apart from its type. */
  public record Facts(
      List<Trait> traits,
      Optional<String> defaultText,
      Optional<String> defaultFrom,
      Alter alter,
      Optional<Requirement> requires,
      String group,
      List<String> nativePaths) {}

  /** Its place among the settings of its shape. */
  final int position;

  private final String key;
  private final ValueType<V> type;
  private final Function<T, Optional<V>> getter;
  private final Facts facts;
  private final Optional<V> defaultValue;

  public Setting(
      int position, String key, ValueType<V> type, Function<T, Optional<V>> getter, Facts facts) {
    this.position = position;
    this.key = key;
    this.type = type;
    this.getter = getter;
    this.facts = facts;
    this.defaultValue = facts.defaultText().map(text -> type.read(Declaration.text(text)));
  }

  /** A list that holds nothing states nothing. */
  public static <E> Optional<List<E>> stated(List<E> list) {
    return list.isEmpty() ? Optional.empty() : Optional.of(list);
  }

  public String key() {
    return key;
  }

  public ValueType<V> type() {
    return type;
  }

  public Facts facts() {
    return facts;
  }

  public boolean is(Trait trait) {
    return facts.traits().contains(trait);
  }

  /** The setting's value in a record, if the record states it. */
  public Optional<V> in(T record) {
    return getter.apply(record);
  }

  /** Whether a record states the setting, and not as false. */
  public boolean isOn(T record) {
    return in(record).filter(value -> !Boolean.FALSE.equals(value)).isPresent();
  }

  public Optional<V> defaultValue() {
    return defaultValue;
  }

  /** The value a record states, or else the default; for a setting that has one. */
  public V resolvedIn(T record) {
    return in(record).or(this::defaultValue).orElseThrow();
  }

  public boolean same(T left, T right) {
    Optional<V> one = in(left);
    Optional<V> other = in(right);
    return one.isPresent()
        ? other.filter(value -> type.same(one.get(), value)).isPresent()
        : other.isEmpty();
  }

  /** The right side of the setting in YQL, if the record states it. */
  public Optional<String> yqlIn(T record) {
    return in(record).map(type::yql);
  }

  @Override
  public String mention() {
    return key;
  }

  @Override
  public String toString() {
    return key;
  }
}
