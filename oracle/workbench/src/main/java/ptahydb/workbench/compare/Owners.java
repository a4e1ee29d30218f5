package ptahydb.workbench.compare;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.wire.ComparisonParent;
import ptahydb.wire.DeclaredColumn;
import ptahydb.wire.DeclaredIndex;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.ObservedColumn;
import ptahydb.wire.ObservedIndex;
import ptahydb.wire.ObservedTable;
import ptahydb.workbench.Failure;
import ptahydb.workbench.schema.CurrentSchema;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Key;

/** The tables, keys, columns and indexes that can own a facet, on each side. */
public record Owners(Set<Key> desired, Set<Key> current) {

  /** {@code renamed} gives a held index the name the plan gives it. */
  static Owners of(DesiredSchema desired, CurrentSchema current, UnaryOperator<Key> renamed) {
    Set<Key> declared = new TreeSet<>();
    for (DeclaredTable table : desired.tables().values()) {
      for (Key owner : of(table)) {
        if (!declared.add(owner)) {
          throw new Failure("%s is declared twice", owner);
        }
      }
    }
    return new Owners(
        declared,
        current.tables().values().stream()
            .flatMap(table -> of(table).stream())
            .map(renamed)
            .collect(Collectors.toSet()));
  }

  public static List<Key> of(DeclaredTable table) {
    return of(
        Key.of(table),
        table.getColumnsList().stream().map(DeclaredColumn::getName),
        table.getIndexesList().stream().map(DeclaredIndex::getName));
  }

  private static List<Key> of(ObservedTable table) {
    return of(
        Key.of(table),
        table.getColumnsList().stream().map(ObservedColumn::getName),
        table.getIndexesList().stream().map(ObservedIndex::getName));
  }

  private static List<Key> of(Key table, Stream<String> columns, Stream<String> indexes) {
    List<Key> owners = new ArrayList<>(List.of(table, table.primaryKey()));
    columns.forEach(name -> owners.add(table.child(Key.COLUMN, name)));
    indexes.forEach(name -> owners.add(table.child(Key.INDEX, name)));
    return owners;
  }

  List<ComparisonParent> parents(Collection<String> kinds) {
    Set<Key> all = new TreeSet<>(desired);
    all.addAll(current);
    return all.stream()
        .filter(owner -> kinds.contains(owner.kind()))
        .map(owner ->
            ComparisonParent.newBuilder()
                .setSubject(owner.identity())
                .setDesired(desired.contains(owner))
                .setCurrent(current.contains(owner))
                .build())
        .toList();
  }
}
