package ptahydb.workbench.schema;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ptahydb.wire.ObservedCommonObjects;
import ptahydb.wire.ObservedConstraint;
import ptahydb.wire.ObservedTable;
import ptahydb.workbench.Failure;

/**
 * What a database holds. Tables are in name order and hold no provider values.
 *
 * @param unread tables that the read leaves out, each with the reason; none may be declared
 * @param reserved names that the provider keeps for itself, each with the reason
 * @param inventory the planning context that a filtered read found outside its scope
 */
public record CurrentSchema(
    Map<Key, ObservedTable> tables,
    Features features,
    Map<Key, String> unread,
    Map<Key, String> reserved,
    Optional<Features> inventory,
    ObservedCommonObjects common) {

  public static final String KEY_TYPE = "PRIMARY KEY";

  public static CurrentSchema of(
      List<ObservedTable> held,
      Features features,
      Map<Key, String> unread,
      Map<Key, String> reserved) {
    Map<Key, ObservedTable> tables = new LinkedHashMap<>();
    held.stream()
        .sorted(Comparator.comparing(table -> Key.of(table).qualifiedName()))
        .forEachOrdered(table -> {
          if (tables.put(Key.of(table), table) != null) {
            throw Failure.rejected("a read holds %s twice", Key.of(table));
          }
        });
    return new CurrentSchema(
        tables,
        features,
        unread,
        reserved,
        Optional.empty(),
        ObservedCommonObjects.getDefaultInstance());
  }

  public CurrentSchema with(ObservedCommonObjects other) {
    return new CurrentSchema(tables, features, unread, reserved, inventory, other);
  }

  public CurrentSchema withInventory(Features outside) {
    return new CurrentSchema(tables, features, unread, reserved, Optional.of(outside), common);
  }

  /** A held table's start: Ptah keeps the key as a constraint that also names its first column. */
  public static ObservedTable.Builder newTable(Key table, ObservedConstraint primaryKey) {
    ObservedTable.Builder held =
        ObservedTable.newBuilder()
            .setSchema(table.schema())
            .setName(table.name())
            .setType("TABLE")
            .setRowStatsUnknown(true);
    if (primaryKey.getColumnNamesCount() > 0) {
      held.addConstraints(primaryKey.toBuilder().setColumnName(primaryKey.getColumnNames(0)));
    }
    return held;
  }

  public static List<String> primaryKey(ObservedTable table) {
    return table.getConstraintsList().stream()
        .filter(constraint -> constraint.getType().equals(KEY_TYPE))
        .flatMap(constraint -> constraint.getColumnNamesList().stream())
        .toList();
  }

  /** A table that is known to be held. */
  public ObservedTable table(Key key) {
    return requireNonNull(tables.get(key));
  }

  /** A table as it travels, with its values and coverage inside. */
  public ObservedTable captured(ObservedTable table) {
    return table.toBuilder().setFeatures(features.ofTable(Key.of(table))).build();
  }
}
