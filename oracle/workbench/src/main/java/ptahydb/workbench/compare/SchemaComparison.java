package ptahydb.workbench.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import ptahydb.wire.CommonIndexRename;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.DeclaredColumn;
import ptahydb.wire.DeclaredIndex;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.ObservedTable;
import ptahydb.wire.PlanningChange;
import ptahydb.wire.PlanningTable;
import ptahydb.wire.PlanningTable.Action;
import ptahydb.workbench.Failure;
import ptahydb.workbench.compare.Differences.TableEdit;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.CurrentSchema;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Features;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Validation;

/** Compares two sides, calling the provider in Ptah's order. */
public final class SchemaComparison {

  private final Target target;
  private final DesiredSchema declared;
  private final CurrentSchema current;
  private final Preparation preparation;
  private final List<PlanningTable> tables = new ArrayList<>();
  private final List<TableEdit> edits = new ArrayList<>();

  private SchemaComparison(Target target, DesiredSchema declared, CurrentSchema current) {
    this.target = target;
    this.declared = declared;
    this.current = current;
    this.preparation = Preparation.of(target, declared, key -> held(key).map(current::captured));
  }

  public static Differences compare(Target target, DesiredSchema desired, CurrentSchema current) {
    // The provider validates UNIQUE as it was written; only the comparison sees indexes.
    Validation.require(target, desired);
    refuseOccupiedNames(desired, current);
    return new SchemaComparison(target, UniqueLowering.apply(target, desired), current).run();
  }

  private Differences run() {
    Map<Key, Key> renames = indexRenames();
    Features resolved =
        declared.features().overlaid(preparation.resolvedFacets(), target.engine().getId());
    ModelComparisons models =
        ModelComparisons.run(
            target,
            declared.with(resolved),
            current.features().moved(key -> renames.getOrDefault(key, key)),
            Owners.of(declared, current, key -> renames.getOrDefault(key, key)));
    DesiredSchema effective = declared.with(models.effective());
    Map<Key, Set<String>> modifiedColumns =
        ColumnComparison.modifiedColumns(target, effective, current, preparation);
    Set<Key> withChangedFacets = new HashSet<>();
    for (PlanningChange change : models.changes()) {
      Key.of(change.getSubject()).owningTable().ifPresent(withChangedFacets::add);
    }
    for (DeclaredTable table : declared.tables().values()) {
      held(Key.of(table))
          .ifPresentOrElse(
              held ->
                  keep(
                      table,
                      held,
                      effective,
                      modifiedColumns.getOrDefault(Key.of(table), Set.of()),
                      withChangedFacets.contains(Key.of(table))),
              () -> create(effective.captured(table)));
    }
    current.tables().values().stream()
        .filter(table -> !declared.tables().containsKey(Key.of(table)))
        .forEach(table ->
            tables.add(
                entry(Key.of(table), Action.DROP).setCurrent(current.captured(table)).build()));
    return new Differences(
        tables,
        edits,
        models.changes(),
        new ObjectContext(models.effective(), current.features(), current.inventory()),
        commonChanges(models));
  }

  private CommonChanges commonChanges(ModelComparisons models) {
    Predicate<Key> described =
        AccessComparison.described(target, declared.features(), models.changes());
    Set<Key> newTables =
        tables.stream()
            .filter(table -> table.getAction() == Action.CREATE)
            .map(table -> Key.of(table.getSubject()))
            .collect(Collectors.toSet());
    return CommonChanges.between(
        target,
        declared.common(),
        current.common(),
        tables,
        prepared -> AccessComparison.between(prepared, current.common(), described, newTables));
  }

  private void create(DeclaredTable table) {
    List<DeclaredIndex> indexes =
        table.getIndexesList().stream()
            .sorted(Comparator.comparing(DeclaredIndex::getName))
            .toList();
    tables.add(
        entry(Key.of(table), Action.CREATE)
            .setDesired(table.toBuilder().clearIndexes().addAllIndexes(indexes))
            .build());
  }

  private void keep(
      DeclaredTable table,
      ObservedTable held,
      DesiredSchema effective,
      Set<String> modified,
      boolean facetsChanged) {
    Key key = Key.of(table);

    boolean rekeyed = !DesiredSchema.primaryKey(table).equals(CurrentSchema.primaryKey(held));
    if (rekeyed) {
      target.host().require("planning.primary-key-changes", "changing the primary key of " + key);
    }
    Set<String> dropped = new TreeSet<>(ColumnComparison.byName(held).keySet());
    List<DeclaredColumn> added = new ArrayList<>();
    for (DeclaredColumn column : table.getColumnsList()) {
      if (!dropped.remove(column.getName())) {
        added.add(column);
      }
    }
    IndexChanges indexes = indexChanges(table, held);
    if (!indexes.renamed().isEmpty()) {
      target.host().require("planning.index-renames", "renaming an index of " + key);
    }
    boolean edited =
        facetsChanged
            || CommentChanges.differ(table, held)
            || !modified.isEmpty()
            || !added.isEmpty()
            || !dropped.isEmpty();
    PlanningTable planned =
        entry(key, edited || rekeyed || !indexes.isEmpty() ? Action.ALTER : Action.CONTEXT)
            // Ptah captures a table anew only for a column or facet change; any other table
            // travels as it was prepared.
            .setDesired(
                edited
                    ? effective.captured(table)
                    : declared.captured(preparation.withKeyMarks(table)))
            .setCurrent(current.captured(held))
            .build();
    tables.add(planned);
    edits.add(new TableEdit(planned, added, List.copyOf(dropped), modified, indexes));
  }

  private Map<Key, Key> indexRenames() {
    Map<Key, Key> renames = new HashMap<>();
    for (DeclaredTable table : declared.tables().values()) {
      Key key = Key.of(table);
      for (CommonIndexRename rename :
          held(key).map(held -> indexChanges(table, held).renamed()).orElse(List.of())) {
        renames.put(key.child(Key.INDEX, rename.getFrom()), key.child(Key.INDEX, rename.getTo()));
      }
    }
    return renames;
  }

  private IndexChanges indexChanges(DeclaredTable table, ObservedTable held) {
    return IndexChanges.between(
        table.getIndexesList(),
        held.getIndexesList(),
        new IndexChanges.Rules(
            index -> preparation.methodOf(Key.of(table), index),
            target.engine().getDefaultCapabilitiesOrDefault("index_covering_columns", false),
            target.has("index_rename")));
  }

  private Optional<ObservedTable> held(Key table) {
    return Optional.ofNullable(current.tables().get(table));
  }

  private static PlanningTable.Builder entry(Key table, Action action) {
    return PlanningTable.newBuilder().setSubject(table.identity()).setAction(action);
  }

  private static void refuseOccupiedNames(DesiredSchema desired, CurrentSchema current) {
    List<Key> names = new ArrayList<>(desired.tables().keySet());
    desired
        .common()
        .getViewsList()
        .forEach(view -> names.add(Key.table(view.getSchema(), view.getName())));
    for (ComparisonRecord object : desired.features().objects()) {
      names.add(Key.of(object.getSubject()));
    }
    for (Key name : names) {
      String reason = current.unread().getOrDefault(name, current.reserved().get(name));
      if (reason != null) {
        throw new Failure("%s: %s", name, reason);
      }
    }
  }
}
