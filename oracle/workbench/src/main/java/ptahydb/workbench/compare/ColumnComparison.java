package ptahydb.workbench.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import ptahydb.wire.ColumnAspect;
import ptahydb.wire.ColumnAspectReceipt;
import ptahydb.wire.ColumnComparisonTable;
import ptahydb.wire.ColumnDifference;
import ptahydb.wire.CompareColumnsRequest;
import ptahydb.wire.ComparedColumn;
import ptahydb.wire.ComparedColumns;
import ptahydb.wire.ComparisonIdentity;
import ptahydb.wire.DeclaredColumn;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.ObservedColumn;
import ptahydb.wire.ObservedTable;
import ptahydb.wire.ProviderGrpc;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.CurrentSchema;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Key;

/**
 * Finds the columns that differ between the two sides of each table. The host only pairs the
 * columns.
 */
final class ColumnComparison {

  private ColumnComparison() {}

  static Map<Key, Set<String>> modifiedColumns(
      Target target, DesiredSchema desired, CurrentSchema current, Preparation preparation) {
    // Ptah keeps these for a rollback. The workbench reads them again there, but a refusal still
    // ends the plan.
    Map<Key, ?> _ = ColumnDefaults.read(target, current);
    List<ColumnAspect> aspects =
        new ArrayList<>(
            List.of(
                ColumnAspect.COLUMN_DEFAULT,
                ColumnAspect.COLUMN_NULLABILITY,
                ColumnAspect.COLUMN_TYPE));
    if (target.has("serial_sequence_options")) {
      aspects.add(ColumnAspect.COLUMN_SEQUENCE);
    }
    CompareColumnsRequest.Builder request = CompareColumnsRequest.newBuilder();
    for (DeclaredTable table : desired.tables().values()) {
      ObservedTable held = current.tables().get(Key.of(table));
      if (held != null) {
        request.addTables(
            pairs(
                desired.captured(preparation.withKeyMarks(table)),
                current.captured(held),
                aspects));
      }
    }
    ComparedColumns compared = target.call(ProviderGrpc.getCompareColumnsMethod(), request.build());
    Map<Key, Set<String>> modified = new HashMap<>();
    for (int i = 0; i < request.getTablesCount(); i++) {
      modified.put(
          Key.of(request.getTables(i).getSubject()),
          differing(request.getTables(i), compared.getTables(i).getColumnsList()));
    }
    return modified;
  }

  static Map<String, ObservedColumn> byName(ObservedTable table) {
    return table.getColumnsList().stream()
        .collect(Collectors.toMap(ObservedColumn::getName, column -> column));
  }

  private static ColumnComparisonTable pairs(
      DeclaredTable declared, ObservedTable held, List<ColumnAspect> aspects) {
    Key table = Key.of(declared);
    // In this one request a table's identity has no parent part.
    ComparisonIdentity subject = table.identity().toBuilder().clearParent().build();
    ColumnComparisonTable.Builder pairs =
        ColumnComparisonTable.newBuilder()
            .setSubject(subject)
            .setCurrentSubject(subject)
            .setDesired(declared)
            .setCurrent(held);
    Set<String> heldNames = byName(held).keySet();
    for (DeclaredColumn column : declared.getColumnsList()) {
      String name = column.getName();
      if (heldNames.contains(name)) {
        ComparisonIdentity identity = table.child(Key.COLUMN, name).identity();
        pairs
            .addPairsBuilder()
            .setSubject(identity)
            .setCurrentSubject(identity)
            .setDesiredColumn(name)
            .setCurrentColumn(name)
            .addAllAspects(aspects);
      }
    }
    return pairs.build();
  }

  private static Set<String> differing(ColumnComparisonTable table, List<ComparedColumn> receipts) {
    Map<String, ObservedColumn> heldColumns = byName(table.getCurrent());
    Set<String> names = new HashSet<>();
    int pair = 0;
    for (DeclaredColumn declared : table.getDesired().getColumnsList()) {
      ObservedColumn held = heldColumns.get(declared.getName());
      if (held != null && differs(declared, held, receipts.get(pair++))) {
        names.add(declared.getName());
      }
    }
    return names;
  }

  private static boolean differs(
      DeclaredColumn declared, ObservedColumn held, ComparedColumn receipt) {
    return declared.getPrimary() != held.getPrimaryKey()
        || declared.getUnique() != held.getUnique()
        || !declared.getComment().equals(held.getComment())
        || !declared.getGeneratedExpression().equals(held.getGeneratedExpression())
        || receipt.getAspectsList().stream().anyMatch(aspect -> differs(aspect, held));
  }

  private static boolean differs(ColumnAspectReceipt receipt, ObservedColumn held) {
    return switch (receipt.getReceiptCase()) {
      case DIFFERENCE -> receipt.getDifference().getRelation() == ColumnDifference.Relation.CHANGED;
      case NULLABILITY ->
          receipt.getNullability().getNullable() != held.getIsNullable().equals("YES");
      case SEQUENCE -> receipt.getSequence().getChangesCount() > 0;
      case RECEIPT_NOT_SET -> false;
    };
  }
}
