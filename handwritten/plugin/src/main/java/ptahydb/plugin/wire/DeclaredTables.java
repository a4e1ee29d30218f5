package ptahydb.plugin.wire;

import static ptahydb.kernel.Reason.name;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import ptahydb.engine.table.TableCompiler;
import ptahydb.engine.table.TableDeclaration;
import ptahydb.engine.table.TableDeclaration.Column;
import ptahydb.engine.table.TableDeclaration.Index;
import ptahydb.engine.table.TableDeclaration.Unique;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.CapturedIndexPart;
import ptahydb.wire.DeclaredColumn;
import ptahydb.wire.DeclaredConstraint;
import ptahydb.wire.DeclaredIndex;
import ptahydb.wire.DeclaredKeyPart;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.ObservedTable;

/**
 * Reads the host's declaration of a table. Each message is cleared of the fields that are read or
 * that mean nothing for a table's shape; whatever is left is refused, so none is lost in silence.
 */
public final class DeclaredTables {
  private DeclaredTables() {}

  /** Takes the table as it is held, which is empty for one that does not exist. */
  public static YdbTable compile(
      DeclaredTable table, ObservedTable held, List<Operation<?>> changes, Capabilities target) {
    var subject = Subject.table(new SchemePath(table.getSchema(), table.getName()));
    return TableCompiler.compile(
        Refusal.concerning(subject, () -> read(subject, table)),
        CapturedFacets.declared(table, held, changes),
        target);
  }

  public static YdbTable compile(DeclaredTable table, Capabilities target) {
    return compile(table, ObservedTable.getDefaultInstance(), List.of(), target);
  }

  private static TableDeclaration read(Subject subject, DeclaredTable table) {
    refuseOthers(
        table.toBuilder()
            .clearName()
            .clearSchema()
            .clearPrimaryKey()
            .clearPrimaryKeyName()
            .clearPrimaryKeyParts()
            .clearDependsOn()
            .clearComment()
            .clearColumns()
            .clearConstraints()
            .clearIndexes()
            .clearFeatures(),
        Reason.of("it"));
    List<List<String>> keys = new ArrayList<>();
    keys.add(table.getPrimaryKeyList());
    table
        .getPrimaryKeyPartsList()
        .forEach(part -> refuseOthers(part.toBuilder().clearColumn(), Reason.of("its key")));
    keys.add(table.getPrimaryKeyPartsList().stream().map(DeclaredKeyPart::getColumn).toList());
    List<Unique> uniques = new ArrayList<>();
    for (DeclaredColumn column : table.getColumnsList()) {
      if (column.getUnique()) {
        uniques.add(new Unique("", List.of(column.getName()), List.of()));
      }
    }
    for (DeclaredConstraint constraint : table.getConstraintsList()) {
      String type = constraint.getType().toUpperCase(Locale.ROOT);
      Mention named = Reason.of("constraint %s", name(constraint.getName()));
      if (type.equals("UNIQUE")) {
        uniques.add(
            new Unique(
                constraint.getName(),
                constraint.getColumnsList(),
                constraint.getIncludeColumnsList()));
      } else if (type.equals("PRIMARY KEY") && constraint.getIncludeColumnsCount() == 0) {
        keys.add(constraint.getColumnsList());
      } else {
        throw Refusal.unsupported("%s is a %s constraint YDB does not have", named, name(type));
      }
      refuseOthers(
          constraint.toBuilder()
              .clearName()
              .clearType()
              .clearTable()
              .clearColumns()
              .clearIncludeColumns(),
          named);
    }
    List<List<String>> stated = keys.stream().filter(key -> !key.isEmpty()).distinct().toList();
    if (stated.size() > 1) {
      throw Refusal.invalid("it declares two different primary keys");
    }

    return new TableDeclaration(
        subject.path(),
        table.getColumnsList().stream().map(DeclaredTables::column).toList(),
        stated.isEmpty() ? List.of() : stated.getFirst(),
        table.getIndexesList().stream().map(DeclaredTables::index).toList(),
        uniques);
  }

  private static Column column(DeclaredColumn column) {
    refuseOthers(
        column.toBuilder()
            .clearName()
            .clearType()
            .clearTypeRawSql()
            .clearTypeIsDeclaredText()
            .clearNullable()
            .clearPrimary()
            .clearAutoIncrement()
            .clearIdentityGeneration()
            .clearIdentityStart()
            .clearIdentityIncrement()
            .clearUnique()
            .clearDefaultValue()
            .clearDefaultSet()
            .clearComment()
            .clearDefaultExpression(),
        Reason.of("column %s", name(column.getName())));
    String generation = column.getIdentityGeneration().strip().replace('_', ' ');
    if (!generation.isEmpty() && !generation.equalsIgnoreCase("BY DEFAULT")) {
      throw Refusal.unsupported(
          "column %s: a Serial also takes the values it is given, so it is never GENERATED ALWAYS",
          name(column.getName()));
    }
    return new Column(
        column.getName(),
        column.getType(),
        column.getNullable(),
        column.getPrimary(),
        column.getAutoIncrement() || !generation.isEmpty(),
        new TableDeclaration.Identity(column.getIdentityStart(), column.getIdentityIncrement()),
        column.getDefaultValue(),
        column.getDefaultSet(),
        column.getDefaultExpression());
  }

  public static Index index(DeclaredIndex index) {
    Mention named = Reason.of("index %s", name(index.getName()));
    refuseOthers(
        index.toBuilder()
            .clearName()
            .clearFields()
            .clearParts()
            .clearUnique()
            .clearType()
            .clearIncludeColumns()
            .clearTableName()
            .clearComment()
            .clearConcurrently(),
        named);
    index.getPartsList().forEach(part -> refuseOthers(part.toBuilder().clearColumn(), named));
    List<String> columns =
        index.getPartsCount() == 0
            ? index.getFieldsList()
            : index.getPartsList().stream().map(CapturedIndexPart::getColumn).toList();
    return new Index(
        index.getName(),
        index.getType(),
        index.getUnique(),
        columns,
        index.getIncludeColumnsList());
  }

  private static void refuseOthers(Message.Builder unread, Mention what) {
    Message others = unread.build();
    if (others.getSerializedSize() == 0) {
      return;
    }
    throw others.getAllFields().keySet().stream()
        .findFirst()
        .map(field ->
            Refusal.unsupported(
                "%s declares %s, which this provider cannot give a YDB table; remove it",
                what, Reason.term(field.getName())))
        .orElseGet(
            () -> Refusal.unsupported("%s declares something newer than this provider", what));
  }
}
