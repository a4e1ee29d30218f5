package ptahydb.workbench.scope;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.Engine;
import ptahydb.wire.Reference;
import ptahydb.wire.ScopeSelection;
import ptahydb.workbench.compare.CommentChanges;
import ptahydb.workbench.schema.CurrentSchema;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Key;

/** Everything on two sides that a selector can name. */
final class Catalog {

  static final String ROLE = "role";

  private final DesiredSchema desired;
  private final CurrentSchema current;
  private final Map<String, ScopeSelection> selections;
  private final Map<Key, ComparisonRecord> declared;

  Catalog(Engine engine, DesiredSchema desired, CurrentSchema current) {
    this.desired = desired;
    this.current = current;
    selections =
        engine.getScopeSelectionsList().stream()
            .collect(Collectors.toMap(ScopeSelection::getKind, selection -> selection));
    declared =
        desired.features().objects().stream()
            .collect(Collectors.toMap(record -> Key.of(record.getSubject()), record -> record));
  }

  static Key role(String name) {
    return Key.object(ROLE, "", name);
  }

  Set<String> objectTypes() {
    return Stream.concat(
            Stream.of(Key.TABLE, Key.VIEW, ROLE),
            selections.values().stream().map(ScopeSelection::getSelectorType))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  String typeOf(Key key) {
    ScopeSelection selection = selections.get(key.kind());
    return selection == null ? key.kind() : selection.getSelectorType();
  }

  Stream<Key> objects() {
    return Stream.of(
            desired.tables().keySet().stream(),
            current.tables().keySet().stream(),
            desired.common().getViewsList().stream().map(Key::of),
            current.common().getViewsList().stream().map(view -> Key.of(view.getIdentity())),
            desired.common().getRolesList().stream().map(role -> role(role.getName())),
            current.common().getRolesList().stream().map(role -> role(role.getName())),
            declared.keySet().stream(),
            current.features().objects().stream().map(record -> Key.of(record.getSubject())))
        .flatMap(keys -> keys);
  }

  Stream<Key> parts() {
    return Stream.concat(
            desired.tables().values().stream().map(CommentChanges::of),
            current.tables().values().stream().map(CommentChanges::of))
        .flatMap(table -> table.keySet().stream())
        .filter(key -> !key.parent().isEmpty());
  }

  /** The objects that a grant on this target follows. A grant on a table may be one on a view. */
  List<Key> granted(Reference target) {
    return selections.values().stream()
        .filter(selection -> selection.getGrantObjectType().equalsIgnoreCase(target.getKind()))
        .findAny()
        .map(selection -> Stream.of(selection.getKind()))
        .orElseGet(() -> Stream.of(Key.TABLE, Key.VIEW))
        .map(kind -> Key.object(kind, target.getSchema(), target.getName()))
        .toList();
  }

  /**
   * Adds what the kept declarations require of the kinds their selections name, and their grantees.
   */
  void addRequired(Set<Key> kept, Predicate<Key> allowed) {
    Deque<Key> pending = new ArrayDeque<>(kept);
    while (!pending.isEmpty()) {
      ComparisonRecord record = declared.get(pending.remove());
      ScopeSelection selection = record == null ? null : selections.get(record.getKind());
      if (record != null && selection != null) {
        record.getValue().getRequiredObjectsList().stream()
            .map(Key::of)
            .filter(key -> selection.getKeepsRequiredList().contains(key.kind()))
            .filter(allowed)
            .filter(kept::add)
            .forEach(pending::add);
      }
    }
    desired.common().getGrantsList().stream()
        .filter(grant -> granted(grant.getTarget()).stream().anyMatch(kept::contains))
        .map(grant -> role(grant.getRole()))
        .filter(allowed)
        .forEach(kept::add);
  }
}
