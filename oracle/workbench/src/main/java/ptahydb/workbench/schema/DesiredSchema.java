package ptahydb.workbench.schema;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import ptahydb.wire.DeclaredColumn;
import ptahydb.wire.DeclaredCommonObjects;
import ptahydb.wire.DeclaredConstraint;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.SQLGrant;
import ptahydb.wire.SQLRole;
import ptahydb.wire.SQLView;
import ptahydb.wire.ValidationTable;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.Target;

/** What the schema files declare. Tables are in name order and hold no provider values. */
public record DesiredSchema(
    Map<Key, DeclaredTable> tables, Features features, DeclaredCommonObjects common) {

  public static DesiredSchema of(List<DeclaredTable> declared, Features features) {
    Map<Key, DeclaredTable> tables = new LinkedHashMap<>();
    declared.stream()
        .sorted(Comparator.comparing(table -> Key.of(table).qualifiedName()))
        .forEachOrdered(table -> {
          if (tables.put(Key.of(table), table) != null) {
            throw new Failure("%s is declared twice", Key.of(table));
          }
        });
    return new DesiredSchema(tables, features, DeclaredCommonObjects.getDefaultInstance());
  }

  /** The key's columns: the table's list, else its constraint's, else the columns marked so. */
  public static List<String> primaryKey(DeclaredTable table) {
    if (table.getPrimaryKeyCount() > 0) {
      return table.getPrimaryKeyList();
    }
    for (DeclaredConstraint constraint : table.getConstraintsList()) {
      if (constraint.getType().equalsIgnoreCase(Key.PRIMARY_KEY)) {
        return constraint.getColumnsList();
      }
    }
    return table.getColumnsList().stream()
        .filter(DeclaredColumn::getPrimary)
        .map(DeclaredColumn::getName)
        .toList();
  }

  /** A table as it travels, with its values and coverage inside. */
  public DeclaredTable captured(DeclaredTable table) {
    return table.toBuilder().setFeatures(features.ofTable(Key.of(table))).build();
  }

  public List<ValidationTable> capturedTables() {
    return tables.values().stream()
        .map(table ->
            ValidationTable.newBuilder()
                .setSubject(Key.of(table).identity())
                .setDeclaration(captured(table))
                .build())
        .toList();
  }

  public DesiredSchema with(Features other) {
    return new DesiredSchema(tables, other, common);
  }

  public DesiredSchema with(DeclaredCommonObjects other) {
    Set<Key> views = new HashSet<>();
    for (SQLView view : other.getViewsList()) {
      if (!views.add(Key.of(view))) {
        throw new Failure("%s is declared twice", Key.of(view));
      }
    }
    Set<String> roles = new HashSet<>();
    for (SQLRole role : other.getRolesList()) {
      if (!roles.add(role.getName())) {
        throw new Failure("the role %s is declared twice", role.getName());
      }
    }
    return new DesiredSchema(tables, features, other);
  }

  /**
   * The part that lies in the named schemas or in the whole database; naming none selects
   * everything.
   */
  public DesiredSchema within(Target target, List<String> schemas) {
    return schemas.isEmpty()
        ? this
        : only(key ->
                Key.isSelected(schemas, key.schema())
                    || target.engine().getDatabaseKindsList().contains(key.kind()))
            .withGrantsOn(object -> Privilege.within(schemas, object));
  }

  public DesiredSchema withGrantsOn(Predicate<Key> selected) {
    List<SQLGrant> kept =
        common.getGrantsList().stream()
            .filter(one -> selected.test(Key.of(one.getTarget())))
            .toList();
    return with(common.toBuilder().clearGrants().addAllGrants(kept).build());
  }

  public DesiredSchema only(Predicate<Key> selected) {
    return of(
            tables.values().stream().filter(table -> selected.test(Key.of(table))).toList(),
            features.only(selected))
        .with(
            common.toBuilder()
                .clearViews()
                .addAllViews(
                    common.getViewsList().stream()
                        .filter(view -> selected.test(Key.of(view)))
                        .toList())
                .build());
  }
}
