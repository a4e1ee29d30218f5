package ptahydb.workbench.scope;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.CurrentSchema;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Key;

/**
 * The {@code --include} and {@code --exclude} of a command. An inclusion picks whole objects, and
 * an exclusion then takes out objects, columns and indexes. Both sides of a comparison lose the
 * same.
 */
public final class Selection {

  public static final Selection ALL = new Selection(List.of(), List.of());

  /**
   * The two sides as they are compared.
   *
   * @param unmatched says which exclusions name nothing on either side, if some do
   */
  public record Sides(DesiredSchema desired, CurrentSchema current, Optional<String> unmatched) {}

  private final List<Selector> included;
  private final List<Selector> excluded;
  private final boolean mustMatch;

  public Selection(List<String> include, List<String> exclude) {
    this(Selector.parse(include), Selector.parse(exclude), true);
  }

  private Selection(List<Selector> included, List<Selector> excluded, boolean mustMatch) {
    this.included = included;
    this.excluded = excluded;
    this.mustMatch = mustMatch;
  }

  /** For the plan after an apply, which may have dropped all that a selector named. */
  public Selection again() {
    return new Selection(included, excluded, false);
  }

  public Sides apply(Target target, DesiredSchema desired, CurrentSchema current) {
    if (included.isEmpty() && excluded.isEmpty()) {
      return new Sides(desired, current, Optional.empty());
    }
    var catalog = new Catalog(target.engine(), desired, current);
    for (Selector selector : included) {
      if (!catalog.objectTypes().containsAll(selector.types())) {
        throw new Failure(
            "--include %s: it takes the types %s", selector.written(), catalog.objectTypes());
      }
    }
    Set<Key> kept =
        catalog
            .objects()
            .filter(key -> included.isEmpty() || named(included, catalog, key))
            .collect(Collectors.toCollection(HashSet::new));
    if (mustMatch && kept.isEmpty() && !included.isEmpty()) {
      throw new Failure("--include %s selects nothing", written(included));
    }
    kept.removeIf(key -> named(excluded, catalog, key));
    catalog.addRequired(kept, key -> !named(excluded, catalog, key));
    Set<Key> hidden =
        catalog.parts().filter(key -> named(excluded, catalog, key)).collect(Collectors.toSet());
    List<Selector> unmatched =
        excluded.stream()
            .filter(selector ->
                Stream.concat(catalog.objects(), catalog.parts())
                    .noneMatch(key -> selector.names(catalog.typeOf(key), key)))
            .toList();
    var projection = new Projection(catalog, kept, hidden, key -> named(excluded, catalog, key));
    return new Sides(
        projection.of(desired),
        projection.of(current),
        Optional.of(unmatched)
            .filter(some -> mustMatch && !some.isEmpty())
            .map(some -> "--exclude " + written(some) + " names nothing"));
  }

  private static boolean named(List<Selector> selectors, Catalog catalog, Key key) {
    return selectors.stream().anyMatch(selector -> selector.names(catalog.typeOf(key), key));
  }

  private static String written(List<Selector> selectors) {
    return selectors.stream().map(Selector::written).collect(Collectors.joining(","));
  }
}
