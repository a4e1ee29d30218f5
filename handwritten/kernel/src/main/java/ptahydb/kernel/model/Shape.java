package ptahydb.kernel.model;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Setting.Alter;
import ptahydb.kernel.model.Setting.Trait;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;

/** The settings of a generated record, and the walkers that serve every such record alike. */
public final class Shape<T> {
  private final List<Setting<T, ?>> settings;
  private final List<Setting<T, ?>> declarable;
  private final List<Setting<T, ?>> desired;
  private final Function<Draft<T>, T> constructor;
  private @Nullable T empty;

  public Shape(List<Setting<T, ?>> settings, Function<Draft<T>, T> constructor) {
    this.settings = settings;
    this.constructor = constructor;
    declarable = settings.stream().filter(setting -> !setting.is(Trait.OBSERVED_ONLY)).toList();
    desired =
        settings.stream()
            .filter(setting -> !setting.is(Trait.OBSERVED_ONLY) || setting.is(Trait.REPORTS_LOSS))
            .toList();
  }

  public List<Setting<T, ?>> settings() {
    return settings;
  }

  T construct(Draft<T> draft) {
    return constructor.apply(draft);
  }

  public Draft<T> draft() {
    return new Draft<>(this);
  }

  public Draft<T> edit(T record) {
    Draft<T> draft = draft();
    for (Setting<T, ?> setting : settings) {
      draft.copy(setting, record);
    }
    return draft;
  }

  public Optional<Setting<T, ?>> setting(String key) {
    for (Setting<T, ?> setting : settings) {
      if (setting.key().equals(key)) {
        return Optional.of(setting);
      }
    }
    return Optional.empty();
  }

  /** The settings a declaration may state. */
  public List<Setting<T, ?>> declarable() {
    return declarable;
  }

  /** The settings of a desired payload: those, and what a converted read says that it lacks. */
  public List<Setting<T, ?>> desired() {
    return desired;
  }

  /** What was read with the record and no declaration states, if anything was. */
  public Optional<Reason> unstated(T record) {
    return Setting.stated(
            settings.stream()
                .filter(setting -> setting.is(Trait.REPORTS_LOSS))
                .flatMap(setting -> setting.in(record).stream())
                .flatMap(clauses -> ((List<?>) clauses).stream())
                .map(clause -> Reason.term(clause.toString()))
                .toList())
        .map(clauses -> Reason.of("%s", Reason.list(clauses)));
  }

  public List<Setting<T, ?>> group(String... groups) {
    List<String> wanted = List.of(groups);
    return declarable().stream().filter(s -> wanted.contains(s.facts().group())).toList();
  }

  /** The record that states nothing. */
  public T empty() {
    T known = empty;
    if (known == null) {
      known = draft().build();
      empty = known;
    }
    return known;
  }

  /** The record with none but the given settings. */
  public T only(T record, List<? extends Setting<T, ?>> kept) {
    Draft<T> draft = draft();
    kept.forEach(setting -> draft.copy(setting, record));
    return draft.build();
  }

  /** The settings of another model's record that this model has too. */
  public <U> T from(Shape<U> other, U record) {
    List<Entry> shared =
        Binder.encode(other, record).entries().stream()
            .filter(e -> setting(e.key()).isPresent())
            .toList();
    return Binder.bindHeld(this, Declaration.mapping(shared));
  }

  /** The record with those settings as such another record states them, or omits them. */
  public <U> T with(T record, Shape<U> other, U part) {
    Stream<Entry> own =
        Binder.encode(this, record).entries().stream()
            .filter(e -> other.setting(e.key()).isEmpty());
    return Binder.bindHeld(
        this,
        Declaration.mapping(
            Stream.concat(own, Binder.encode(other, part).entries().stream()).toList()));
  }

  /** An observation as a declaration of the same thing. */
  public T declared(T observed) {
    Draft<T> draft = draft();
    desired().forEach(setting -> descend(draft.copy(setting, observed), setting, Shape::declared));
    return draft.build();
  }

  /** The record with every omitted setting that has a default at that default, at every depth. */
  public T withDefaults(T record) {
    Draft<T> draft = edit(record);
    for (Setting<T, ?> setting : settings) {
      descend(draft, setting, Shape::withDefaults);
      fill(draft, setting);
    }
    return draft.build();
  }

  /** The record without the settings that it states at their default, at every depth. */
  public T withoutDefaults(T record) {
    Draft<T> draft = edit(record);
    for (Setting<T, ?> setting : settings) {
      descend(draft, setting, Shape::withoutDefaults);
      if (setting.in(record).equals(setting.defaultValue())) {
        draft.clear(setting);
      }
    }
    return draft.build();
  }

  @SuppressWarnings("unchecked") // The generator checks that default_from names a setting's equal.
  private <V> void fill(Draft<T> draft, Setting<T, V> setting) {
    if (draft.optional(setting).isPresent()) {
      return;
    }
    Optional<V> value = setting.defaultValue();
    if (value.isEmpty() && setting.facts().defaultFrom().isPresent()) {
      value =
          draft.optional(
              (Setting<T, V>) setting(setting.facts().defaultFrom().get()).orElseThrow());
    }
    if (value.isPresent()) {
      draft.set(setting, value.get());
    }
  }

  /** Puts each record that a setting holds through a walker. */
  @SuppressWarnings("unchecked") // A holder's records are those of its own shape.
  private static <T, V> void descend(
      Draft<T> draft, Setting<T, V> setting, BiFunction<Shape<Object>, Object, Object> walker) {
    if (setting.type() instanceof CompoundType.Holder<V, ?> type) {
      var holder = (CompoundType.Holder<V, Object>) type;
      draft
          .optional(setting)
          .ifPresent(value ->
              draft.set(
                  setting, holder.map(value, record -> walker.apply(holder.shape(), record))));
    }
  }

  /** The declaration with what the database holds for each setting that is kept when omitted. */
  public T over(T held, T declared) {
    Draft<T> draft = edit(declared);
    for (Setting<T, ?> setting : settings) {
      if (setting.is(Trait.KEPT_WHEN_OMITTED) && setting.in(declared).isEmpty()) {
        draft.copy(setting, held);
      }
    }
    return draft.build();
  }

  public List<Setting<T, ?>> differing(T left, T right) {
    return declarable().stream().filter(setting -> !setting.same(left, right)).toList();
  }

  /** Refuses a setting that is on, at any depth, and that the target has no capability for. */
  public void require(T record, Capabilities target) {
    Draft<T> draft = edit(record);
    for (Setting<T, ?> setting : settings) {
      if (setting.isOn(record)) {
        setting.facts().requires().ifPresent(capability -> target.require(capability, setting));
        Refusal.checking(
            setting,
            () ->
                descend(
                    draft,
                    setting,
                    (shape, nested) -> {
                      shape.require(nested, target);
                      return nested;
                    }));
      }
    }
  }

  /** Refuses a change that the spec says YDB does not make in place. */
  public void checkAlter(T before, T after) {
    for (Setting<T, ?> setting : differing(before, after)) {
      if (setting.facts().alter() == Alter.REFUSE) {
        throw Refusal.unsupported("YDB cannot change %s in place", setting);
      }
      if (setting.facts().alter() == Alter.GROW_ONLY
          && setting.in(before).orElse(null) instanceof Long held
          && setting.in(after).orElse(null) instanceof Long declared
          && declared < held) {
        throw Refusal.unsupported(
            "YDB never lowers %s; declare at least the %s it holds", setting, Reason.number(held));
      }
    }
  }

  /** As {@link #yql}, with the keys in upper case, as the statements on tables have them. */
  public String upperCaseYql(T record, List<? extends Setting<T, ?>> listed) {
    return assignments(record, listed, key -> key.toUpperCase(Locale.ROOT));
  }

  /** {@code key = value, ...} for those of the settings that the record states. */
  public String yql(T record, List<? extends Setting<T, ?>> listed) {
    return assignments(record, listed, key -> key);
  }

  private String assignments(
      T record, List<? extends Setting<T, ?>> listed, UnaryOperator<String> spelling) {
    return listed.stream()
        .flatMap(s -> s.yqlIn(record).map(yql -> spelling.apply(s.key()) + " = " + yql).stream())
        .collect(joining(", "));
  }
}
