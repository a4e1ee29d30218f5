package ptahydb.workbench.database;

import java.util.Map;
import java.util.stream.Stream;
import ptahydb.wire.ColumnDefaultReceipt;
import ptahydb.wire.DeclaredColumn;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.ObservedColumn;
import ptahydb.wire.ObservedIndex;
import ptahydb.wire.ObservedTable;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.workbench.compare.ColumnDefaults;
import ptahydb.workbench.compare.ViewChanges;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.CurrentSchema;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Values;

/** The schema that declares what a database holds. */
public final class Export {

  private Export() {}

  public static DesiredSchema of(Target target, CurrentSchema current) {
    Map<Key, ColumnDefaultReceipt> defaults = ColumnDefaults.read(target, current);
    return DesiredSchema.of(
            current.tables().values().stream().map(table -> declared(table, defaults)).toList(),
            Values.convert(
                target, current.features(), Representation.OBSERVED, Representation.DESIRED))
        .with(
            HeldAccess.declaring(target.engine().getId(), current.common()).toBuilder()
                .addAllViews(ViewChanges.declaring(current.common()))
                .build());
  }

  private static DeclaredTable declared(
      ObservedTable table, Map<Key, ColumnDefaultReceipt> defaults) {
    DeclaredTable.Builder declared =
        DeclaredTable.newBuilder()
            .setSchema(table.getSchema())
            .setName(table.getName())
            .setComment(table.getComment())
            .addAllPrimaryKey(CurrentSchema.primaryKey(table));
    for (ObservedColumn column : table.getColumnsList()) {
      Key key = Key.of(table).child(Key.COLUMN, column.getName());
      declared.addColumns(
          declared(column, defaults.getOrDefault(key, ColumnDefaultReceipt.getDefaultInstance())));
    }
    for (ObservedIndex index : table.getIndexesList()) {
      declared
          .addIndexesBuilder()
          .setName(index.getName())
          .setComment(index.getComment())
          .setTableName(Key.of(table).qualifiedName())
          .addAllFields(index.getColumnsList())
          .addAllParts(index.getPartsList())
          .addAllIncludeColumns(index.getIncludeColumnsList())
          .setUnique(index.getUnique())
          .setType(index.getMethod());
    }
    return declared.build();
  }

  private static DeclaredColumn declared(ObservedColumn column, ColumnDefaultReceipt held) {
    boolean literal = held.getKind() == ColumnDefaultReceipt.Kind.LITERAL;
    return DeclaredColumn.newBuilder()
        .setName(column.getName())
        .setComment(column.getComment())
        .setType(
            Stream.of(column.getFormattedType(), column.getColumnType(), column.getUdtName())
                .filter(spelling -> !spelling.isBlank())
                .findFirst()
                .orElse(column.getDataType()))
        .setNullable(column.getIsNullable().equals("YES"))
        .setPrimary(column.getPrimaryKey())
        .setAutoIncrement(column.getAutoIncrement())
        .setIdentityGeneration(column.getIdentityGeneration())
        .setIdentityStart(column.getIdentityStart())
        .setIdentityIncrement(column.getIdentityIncrement())
        .setDefaultSet(literal)
        .setDefaultValue(literal ? held.getValue() : "")
        .setDefaultExpression(literal ? "" : held.getValue())
        .build();
  }
}
