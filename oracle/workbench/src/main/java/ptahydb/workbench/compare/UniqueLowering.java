package ptahydb.workbench.compare;

import java.util.List;
import java.util.Set;
import ptahydb.wire.DeclaredColumn;
import ptahydb.wire.DeclaredConstraint;
import ptahydb.wire.DeclaredIndex;
import ptahydb.wire.DeclaredTable;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.DesiredSchema;

/** Reads UNIQUE as the index that holds it, on an engine that has no such constraint. */
public final class UniqueLowering {

  private UniqueLowering() {}

  public static DesiredSchema apply(Target target, DesiredSchema schema) {
    if (!target.lacks("unique_constraints")
        || !target.host().negotiated("schema.observed-indexes")) {
      return schema;
    }
    return DesiredSchema.of(
            schema.tables().values().stream().map(UniqueLowering::lower).toList(),
            schema.features())
        .with(schema.common());
  }

  static DeclaredTable lower(DeclaredTable table) {
    DeclaredTable.Builder lowered = table.toBuilder().clearConstraints();
    for (DeclaredConstraint constraint : table.getConstraintsList()) {
      if (fitsAnIndex(constraint)) {
        add(
            table,
            lowered,
            DeclaredIndex.newBuilder()
                .setName(constraint.getName().strip())
                .setTableName(constraint.getTable())
                .addAllFields(constraint.getColumnsList())
                .addAllIncludeColumns(constraint.getIncludeColumnsList())
                .setComment(constraint.getComment()));
      } else {
        lowered.addConstraints(constraint);
      }
    }
    for (DeclaredColumn.Builder column : lowered.getColumnsBuilderList()) {
      if (column.getUnique()) {
        column.setUnique(false);
        add(table, lowered, DeclaredIndex.newBuilder().addFields(column.getName()));
      }
    }
    return lowered.build();
  }

  private static boolean fitsAnIndex(DeclaredConstraint constraint) {
    return constraint.getType().equalsIgnoreCase("UNIQUE")
        && !(constraint.getDeferrable() || constraint.getNotEnforced() || constraint.getNotValid())
        && constraint.getInitially().isEmpty()
        && constraint.getUsingMethod().isEmpty();
  }

  /** The key is unique already, in whatever order its columns are named. */
  private static void add(
      DeclaredTable table, DeclaredTable.Builder lowered, DeclaredIndex.Builder index) {
    List<String> columns = index.getFieldsList();
    if (Set.copyOf(columns).equals(Set.copyOf(DesiredSchema.primaryKey(table)))) {
      return;
    }
    if (index.getName().isEmpty()) {
      index.setName(table.getName() + "_" + String.join("_", columns) + "_key");
    }
    lowered.addIndexes(index.setUnique(true));
  }
}
