package ptahydb.engine.source;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.Span;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.Model.Placement;
import ptahydb.kernel.model.ScalarType;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Mapping;

/**
 * Gathers what the parts of one source say about each subject. Every call binds what it is given at
 * once, so a refusal belongs to the part being read.
 *
 * @param <O> how the caller names the part a value first appears in
 */
public final class SourceValues<O> {
  public record Sourced<O>(ModelValue<?> value, O origin) {}

  private record Key(FamilyRules<?> rules, Subject subject) {}

  /**
   * What has been said of one subject.
   *
   * @param lists the records of each list, by name
   * @param inner the same for each of those records, by its list and its name
   */
  private record Parts<O>(
      O origin,
      Span span,
      List<Entry> settings,
      Map<String, Map<String, Declaration>> lists,
      Map<List<String>, Map<String, Map<String, Declaration>>> inner) {}

  private final Map<Key, Parts<O>> gathered = new LinkedHashMap<>();

  /** Declares a standalone object. */
  public void object(FamilyRules<?> rules, SchemePath path, Mapping settings, O origin) {
    Key key = objectKey(rules, path);
    if (gathered.containsKey(key)) {
      throw Refusal.invalid("%s is declared twice", key.subject()).at(settings.span());
    }
    gather(key, settings, origin);
    validated(key);
  }

  /** Replaces the settings of an object declared before. */
  public void amend(FamilyRules<?> rules, SchemePath path, UnaryOperator<Mapping> change) {
    Key key = objectKey(rules, path);
    List<Entry> settings = parts(key).settings();
    List<Entry> amended = change.apply(Declaration.mapping(List.copyOf(settings))).entries();
    settings.clear();
    settings.addAll(amended);
    validated(key);
  }

  public boolean declares(FamilyRules<?> rules, SchemePath path) {
    return gathered.containsKey(objectKey(rules, path));
  }

  /** Adds a named record, such as a consumer, to a list of an object declared before. */
  public void child(FamilyRules<?> rules, SchemePath path, String list, Mapping child) {
    child(objectKey(rules, path), list, child);
  }

  private void child(Key key, String list, Mapping child) {
    put(key, listFor(key, list, child), child);
  }

  private static void put(Key key, Map<String, Declaration> items, Mapping child) {
    String name =
        child.get("name").map(new ScalarType.Text()::read).orElse(Integer.toString(items.size()));
    if (items.put(name, child) != null) {
      throw Refusal.invalid("%s: %s is declared twice", key.subject(), Reason.name(name))
          .at(child.span());
    }
  }

  /** The records of a list by name, once the list is known to take this one. */
  private Map<String, Declaration> listFor(Key key, String list, Mapping child) {
    Parts<O> parts = gathered.get(key);
    if (parts == null) {
      throw Refusal.invalid("the source does not declare %s", key.subject()).at(child.span());
    }
    // Bound beside the object's own settings only, so that many records cost no more than their
    // sum.
    try {
      var alone = new Entry(list, Declaration.sequence(List.of(child)));
      List<Entry> entries = Stream.concat(parts.settings().stream(), Stream.of(alone)).toList();
      bind(key.rules(), key.subject(), Declaration.mapping(entries)).creation().validate();
    } catch (Refusal refusal) {
      throw refusal.at(child.span());
    }
    return parts.lists().computeIfAbsent(list, _ -> new LinkedHashMap<>());
  }

  /** Adds settings to a facet. Rules across settings wait for {@link #values}. */
  public void facet(FamilyRules<?> rules, Subject owner, Mapping settings, O origin) {
    if (!settings.entries().isEmpty()) {
      var key = new Key(rules, owner);
      gather(key, settings, origin);
      bound(key);
    }
  }

  /** Adds a named record, such as a column family, to a list of a facet. */
  public void facetChild(
      FamilyRules<?> rules, Subject owner, String list, Mapping child, O origin) {
    var key = new Key(rules, owner);
    gather(key, new Mapping(List.of(), child.span()), origin);
    child(key, list, child);
  }

  /** Whether a list of a facet has a record of that name, added by {@link #facetChild}. */
  public boolean declaresChild(FamilyRules<?> rules, Subject owner, String list, String name) {
    Parts<O> parts = gathered.get(new Key(rules, owner));
    return parts != null && parts.lists().getOrDefault(list, Map.of()).containsKey(name);
  }

  /** Adds a record to a list of such a record, as a consumer is added to a table's changefeed. */
  public void facetGrandchild(
      FamilyRules<?> rules,
      Subject owner,
      String list,
      String name,
      String innerList,
      Mapping added) {
    if (!declaresChild(rules, owner, list, name)) {
      throw Refusal.invalid(
              "%s declares no %s among its %s", owner, Reason.name(name), Reason.term(list))
          .at(added.span());
    }
    var key = new Key(rules, owner);
    Parts<O> parts = parts(key);
    Declaration child =
        Objects.requireNonNull(parts.lists().getOrDefault(list, Map.of()).get(name));
    // Bound with this one record only, as in listFor.
    var _ = listFor(key, list, holding(child, Map.of(innerList, Map.of("", added)), added.span()));
    put(
        key,
        parts
            .inner()
            .computeIfAbsent(List.of(list, name), _ -> new LinkedHashMap<>())
            .computeIfAbsent(innerList, _ -> new LinkedHashMap<>()),
        added);
  }

  private static Mapping holding(
      Declaration record, Map<String, Map<String, Declaration>> lists, Span span) {
    List<Entry> entries = new ArrayList<>(Binder.mapping(record).entries());
    lists.forEach((list, items) ->
        entries.add(new Entry(list, Declaration.sequence(List.copyOf(items.values())))));
    return new Mapping(entries, span);
  }

  /** Every value, in the order of its first part. A facet that states nothing is no value. */
  public List<Sourced<O>> values() {
    List<Sourced<O>> values = new ArrayList<>();
    gathered.forEach((key, parts) -> values.add(new Sourced<>(validated(key), parts.origin())));
    values.removeIf(sourced ->
        sourced.value().rules().model().placement() == Placement.FACET
            && sourced.value().value().equals(sourced.value().rules().model().shape().empty()));
    return values;
  }

  private static Key objectKey(FamilyRules<?> rules, SchemePath path) {
    return new Key(rules, Subject.object(rules.model().kind(), path));
  }

  private void gather(Key key, Mapping settings, O origin) {
    gathered
        .computeIfAbsent(
            key,
            _ ->
                new Parts<>(
                    origin,
                    settings.span(),
                    new ArrayList<>(),
                    new LinkedHashMap<>(),
                    new LinkedHashMap<>()))
        .settings()
        .addAll(settings.entries());
  }

  private Parts<O> parts(Key key) {
    return Optional.ofNullable(gathered.get(key)).orElseThrow();
  }

  private ModelValue<?> bound(Key key) {
    Parts<O> parts = parts(key);
    Map<String, Map<String, Declaration>> lists = new LinkedHashMap<>();
    parts
        .lists()
        .forEach((list, items) -> {
          Map<String, Declaration> whole = new LinkedHashMap<>(items);
          whole.replaceAll((name, item) ->
              holding(
                  item, parts.inner().getOrDefault(List.of(list, name), Map.of()), item.span()));
          lists.put(list, whole);
        });
    return bind(
        key.rules(),
        key.subject(),
        holding(Declaration.mapping(parts.settings()), lists, parts.span()));
  }

  private static <T> ModelValue<T> bind(FamilyRules<T> rules, Subject subject, Mapping settings) {
    T value = Refusal.concerning(subject, () -> Binder.bind(rules.model().shape(), settings));
    return new ModelValue<>(rules, subject, value);
  }

  private ModelValue<?> validated(Key key) {
    ModelValue<?> value = bound(key);
    try {
      value.creation().validate();
    } catch (Refusal refusal) {
      throw refusal.at(parts(key).span());
    }
    return value;
  }
}
