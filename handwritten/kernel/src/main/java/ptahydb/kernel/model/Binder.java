package ptahydb.kernel.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Mapping;

/** The one decoder and the one encoder between declarations and records, for every format. */
public final class Binder {
  private Binder() {}

  /** Reads what a source or a desired payload may state. */
  public static <T> T bind(Shape<T> shape, Declaration declared) {
    return bind(shape, shape.declarable(), declared);
  }

  /** Reads what a read may state too, at every depth. */
  public static <T> T bindHeld(Shape<T> shape, Declaration declared) {
    return bind(shape, shape.settings(), declared, true);
  }

  /** Reads a mapping whose keys are among the given settings. A refusal knows its place. */
  public static <T> T bind(Shape<T> shape, List<Setting<T, ?>> allowed, Declaration declared) {
    return bind(shape, allowed, declared, false);
  }

  private static <T> T bind(
      Shape<T> shape, List<Setting<T, ?>> allowed, Declaration declared, boolean held) {
    Draft<T> draft = shape.draft();
    for (Entry entry : mapping(declared).entries()) {
      Setting<T, ?> setting = find(allowed, entry);
      if (draft.optional(setting).isPresent()) {
        throw Refusal.invalid("%s is stated twice", setting).at(entry.span());
      }
      bindOne(draft, setting, entry.value(), held);
    }
    try {
      return draft.build();
    } catch (Refusal refusal) {
      throw refusal.at(declared.span());
    }
  }

  public static Mapping mapping(Declaration declared) {
    if (declared instanceof Mapping mapping) {
      return mapping;
    }
    throw Refusal.invalid("takes a mapping; write {} for one that states nothing")
        .at(declared.span());
  }

  private static <T> Setting<T, ?> find(List<Setting<T, ?>> allowed, Entry entry) {
    for (Setting<T, ?> setting : allowed) {
      if (setting.key().equals(entry.key())) {
        return setting;
      }
    }
    throw UnknownKey.among(allowed.stream().map(Setting::key).toList(), entry.key())
        .at(entry.span());
  }

  private static <T, V> void bindOne(
      Draft<T> draft, Setting<T, V> setting, Declaration value, boolean held) {
    try {
      draft.set(
          setting,
          held && setting.type() instanceof CompoundType.Holder<V, ?> holder
              ? readHeld(holder, value)
              : setting.type().read(value));
    } catch (Refusal refusal) {
      throw refusal.about("invalid %s", setting).at(value.span());
    }
  }

  private static <V, R> V readHeld(CompoundType.Holder<V, R> holder, Declaration value) {
    return holder.read(value, record -> bindHeld(holder.shape(), record));
  }

  /** The settings a record states, in the spec's order, each in its one spelling. */
  public static <T> Mapping encode(Shape<T> shape, T record) {
    List<Entry> entries = new ArrayList<>();
    for (Setting<T, ?> setting : shape.settings()) {
      encodeOne(setting, record, entries);
    }
    return Declaration.mapping(entries);
  }

  private static <T, V> void encodeOne(Setting<T, V> setting, T record, List<Entry> entries) {
    Optional<V> value = setting.in(record);
    if (value.isPresent()) {
      entries.add(new Entry(setting.key(), setting.type().write(value.get())));
    }
  }
}
