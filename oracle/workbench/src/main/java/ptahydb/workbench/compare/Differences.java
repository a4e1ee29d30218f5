package ptahydb.workbench.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import ptahydb.wire.DeclaredColumn;
import ptahydb.wire.PlanningChange;
import ptahydb.wire.PlanningTable;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Values;

/**
 * What a comparison found, in the form planning takes.
 *
 * @param tables every table of either side; an unchanged one has the action CONTEXT
 * @param edits the column and index changes of the altered tables
 * @param changes the provider's own changes, of objects and then of facets
 * @param objects what a planning service may ask to see besides
 */
public record Differences(
    List<PlanningTable> tables,
    List<TableEdit> edits,
    List<PlanningChange> changes,
    ObjectContext objects,
    CommonChanges common) {

  public Differences(
      List<PlanningTable> tables,
      List<TableEdit> edits,
      List<PlanningChange> changes,
      CommonChanges common) {
    this(tables, edits, changes, ObjectContext.NONE, common);
  }

  /** The changes to one table that are steps of the host's. */
  public record TableEdit(
      PlanningTable table,
      List<DeclaredColumn> addedColumns,
      List<String> droppedColumns,
      Set<String> modifiedColumns,
      IndexChanges indexes) {

    public Key key() {
      return Key.of(table.getSubject());
    }

    /** The opposite edit of {@code reversed}, which declares the table as it was. */
    public TableEdit undone(PlanningTable reversed) {
      return new TableEdit(
          reversed,
          reversed.getDesired().getColumnsList().stream()
              .filter(column -> droppedColumns.contains(column.getName()))
              .toList(),
          addedColumns.stream().map(DeclaredColumn::getName).sorted().toList(),
          modifiedColumns,
          indexes.undone());
    }
  }

  public static String kindOf(PlanningChange change) {
    return change.getValue().getValue().getKind();
  }

  /** The changes that one service is sent. */
  public static List<PlanningChange> ofKinds(List<PlanningChange> changes, List<String> kinds) {
    List<PlanningChange> sent = new ArrayList<>();
    for (PlanningChange change : changes) {
      if (kinds.contains(kindOf(change))) {
        sent.add(
            change.toBuilder().setValue(Values.numbered(change.getValue(), sent.size())).build());
      }
    }
    return sent;
  }

  public boolean isEmpty() {
    return changes.isEmpty() && common.changes().isEmpty() && !changesTables();
  }

  public boolean changesTables() {
    return tables.stream().anyMatch(table -> table.getAction() != PlanningTable.Action.CONTEXT);
  }
}
