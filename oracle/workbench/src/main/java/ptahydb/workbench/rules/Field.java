package ptahydb.workbench.rules;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.ProtocolMessageEnum;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A place in a message, and the vocabulary in which rules about it are stated.
 *
 * <p>Places are reached by the contract's own field names, so a violation names its field with no
 * help from the rule, and one rule serves every message that has the fields it reads. A violation
 * quotes no text of the message, which may hold a credential.
 */
final class Field {
  /** Protobuf's own lookup by name builds a string each time. */
  private static final Map<Descriptor, Map<String, FieldDescriptor>> FIELDS =
      new ConcurrentHashMap<>();

  private final @Nullable Field parent;

  /** The field's name, or the index of a list item. */
  private final Object step;

  private final Object value;
  private final boolean set;

  private Field(@Nullable Field parent, Object step, Object value, boolean set) {
    this.parent = parent;
    this.step = step;
    this.value = value;
    this.set = set;
  }

  static Field root(String label, Message message) {
    return new Field(null, label, message, true);
  }

  // Reading.

  /** The field at a dotted path. Below an absent message every field reads as unset. */
  Field at(String path) {
    int dot = path.indexOf('.');
    if (dot >= 0) {
      return at(path.substring(0, dot)).at(path.substring(dot + 1));
    }
    FieldDescriptor field = requireNonNull(fields().get(path), () -> this + " has no " + path);
    Object child = as(Message.class).getField(field);
    boolean present =
        switch (child) {
          case List<?> list -> !list.isEmpty();
          case String text when !field.hasPresence() -> !text.isEmpty();
          default -> as(Message.class).hasField(field);
        };
    return new Field(this, path, child, present);
  }

  /** Everything at a dotted path, which may lead through lists and end in one. */
  List<Field> each(String path) {
    int dot = path.indexOf('.');
    if (dot < 0) {
      return at(path).items();
    }
    List<Field> found = new ArrayList<>();
    for (Field item : each(path.substring(0, dot))) {
      found.addAll(item.each(path.substring(dot + 1)));
    }
    return found;
  }

  /** The items of a list; any other field is its own only item. */
  List<Field> items() {
    if (!(value instanceof List<?> list)) {
      return List.of(this);
    }
    List<Field> items = new ArrayList<>(list.size());
    for (Object item : list) {
      items.add(new Field(this, items.size(), item, true));
    }
    return items;
  }

  /** Those of {@link #each} that are set. */
  List<Field> given(String path) {
    return each(path).stream().filter(Field::isSet).toList();
  }

  boolean defines(String name) {
    return fields().containsKey(name);
  }

  boolean isSet() {
    return set;
  }

  boolean has(String path) {
    return at(path).set;
  }

  Object value() {
    return value;
  }

  <T> T as(Class<T> type) {
    return type.cast(value);
  }

  String text() {
    return as(String.class);
  }

  String text(String path) {
    return at(path).text();
  }

  List<String> texts(String path) {
    return each(path).stream().map(Field::text).toList();
  }

  /** A number; the 32-bit ones that rules read are all unsigned. */
  long number(String path) {
    Field field = at(path);
    return field.value instanceof Integer small
        ? Integer.toUnsignedLong(small)
        : field.as(Long.class);
  }

  int count(String path) {
    return at(path).as(List.class).size();
  }

  /** Whether the value is one of these texts, messages or enum constants. */
  boolean holds(Object... candidates) {
    for (Object candidate : candidates) {
      if (value.equals(
          candidate instanceof ProtocolMessageEnum constant
              ? constant.getValueDescriptor()
              : candidate)) {
        return true;
      }
    }
    return false;
  }

  void ifGiven(String path, Consumer<Field> rules) {
    given(path).forEach(rules);
  }

  // Rules about this field.

  ContractViolation violation(String rule) {
    return new ContractViolation(this + " " + rule);
  }

  Field must(boolean kept, String rule) {
    if (!kept) {
      throw violation(rule);
    }
    return this;
  }

  Field is(Object... allowed) {
    if (!holds(allowed)) {
      throw violation(
          Arrays.stream(allowed).map(String::valueOf).collect(joining(" or ", "must be ", "")));
    }
    return this;
  }

  Field matches(Syntax syntax) {
    return must(syntax.accepts(text()), syntax.rule());
  }

  Field among(Collection<?> allowed, String what) {
    if (!allowed.contains(value)) {
      throw violation("must be " + what);
    }
    return this;
  }

  /** What this text names in a map of things. */
  <T> T lookUp(Map<String, T> things, String what) {
    return requireNonNull(things.get(among(things.keySet(), what).text()));
  }

  /** Equal to the other field, in presence too. */
  Field echoes(Field other) {
    if (set != other.set || !value.equals(other.value)) {
      throw violation("must equal " + other);
    }
    return this;
  }

  /** Pairs this list with the list that it answers item by item. */
  void answers(List<Field> questions, BiConsumer<Field, Field> answerAndQuestion) {
    List<Field> answers = items();
    if (answers.size() != questions.size()) {
      throw violation("must have " + questions.size() + " entries, not " + answers.size());
    }
    for (int i = 0; i < answers.size(); i++) {
      answerAndQuestion.accept(answers.get(i), questions.get(i));
    }
  }

  // Rules about the fields below this one.

  Field present(String... paths) {
    for (String path : paths) {
      Field field = at(path);
      field.must(field.set, "must be set");
    }
    return this;
  }

  Field absent(String why, String... paths) {
    for (String path : paths) {
      for (Field field : each(path)) {
        if (field.set) {
          throw field.violation("must not be set " + why);
        }
      }
    }
    return this;
  }

  /** Nothing is set but the named fields. */
  Field only(String why, String... names) {
    List<String> allowed = List.of(names);
    for (FieldDescriptor field : as(Message.class).getDescriptorForType().getFields()) {
      if (!allowed.contains(field.getName())) {
        absent(why, field.getName());
      }
    }
    return this;
  }

  Field all(Syntax syntax, String... paths) {
    for (String path : paths) {
      each(path).forEach(field -> field.matches(syntax));
    }
    return this;
  }

  /** Each text that is not empty has the syntax. */
  Field optional(Syntax syntax, String... paths) {
    for (String path : paths) {
      ifGiven(path, field -> field.matches(syntax));
    }
    return this;
  }

  /** Each enum holds a constant that the contract defines, other than its UNSPECIFIED. */
  Field specified(String... paths) {
    for (String path : paths) {
      for (Field field : each(path)) {
        EnumValueDescriptor constant = field.as(EnumValueDescriptor.class);
        field.must(
            constant.getType().findValueByNumber(constant.getNumber()) != null
                && !constant.getName().endsWith("UNSPECIFIED"),
            "must be specified");
      }
    }
    return this;
  }

  Field keeps(Field original, String... paths) {
    for (String path : paths) {
      at(path).echoes(original.at(path));
    }
    return this;
  }

  Field atMost(int limit, String path) {
    if (each(path).size() > limit) {
      throw violation("must have at most " + limit + " " + path);
    }
    return this;
  }

  Field between(long least, long most, String path) {
    long number = number(path);
    at(path).must(number >= least && number <= most, "must lie between " + least + " and " + most);
    return this;
  }

  /** The item that an index field points at. */
  Field pick(String indexPath, List<Field> items) {
    long index = number(indexPath);
    at(indexPath).must(index < items.size(), "must be below " + items.size());
    return items.get((int) index);
  }

  /** The texts at a path, none blank and none repeated. */
  Set<String> names(String path) {
    return names(path, Syntax.NOT_BLANK);
  }

  Set<String> names(String path, Syntax syntax) {
    return distinct(each(path), name -> name.matches(syntax).text()).keySet();
  }

  /** The items at a path, no two of which agree in all the key fields. */
  List<Field> uniqueBy(String path, String... keyPaths) {
    List<Field> items = each(path);
    distinct(items, item -> Arrays.stream(keyPaths).map(key -> item.at(key).value).toList());
    return items;
  }

  /** The fields by their keys, in order, none of which may repeat. */
  static <K> Map<K, Field> distinct(List<Field> fields, Function<Field, K> key) {
    Map<K, Field> byKey = new LinkedHashMap<>();
    for (Field field : fields) {
      Field earlier = byKey.putIfAbsent(key.apply(field), field);
      if (earlier != null) {
        throw field.violation("must not repeat " + earlier);
      }
    }
    return byKey;
  }

  @Override
  public String toString() {
    if (parent == null) {
      return step.toString();
    }
    return step instanceof Integer ? parent + "[" + step + "]" : parent + "." + step;
  }

  private Map<String, FieldDescriptor> fields() {
    return FIELDS.computeIfAbsent(
        as(Message.class).getDescriptorForType(),
        type -> type.getFields().stream().collect(toMap(FieldDescriptor::getName, field -> field)));
  }
}
