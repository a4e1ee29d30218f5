package ptahydb.plugin.wire;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import ptahydb.engine.table.IndexRules;
import ptahydb.engine.table.Sequences;
import ptahydb.engine.table.Tables;
import ptahydb.generated.IndexKind;
import ptahydb.generated.SerialSequence;
import ptahydb.generated.TableColumn;
import ptahydb.generated.YdbIndex;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.Literal;
import ptahydb.wire.CapturedIndexPart;
import ptahydb.wire.ObservedColumn;
import ptahydb.wire.ObservedConstraint;
import ptahydb.wire.ObservedIndex;
import ptahydb.wire.ObservedTable;

/** A table that exists or is predicted to, out to the host's common form and back from it. */
public final class ObservedTables {
  private static final String PRIMARY_KEY = "PRIMARY KEY";
  private static final String ASYNC = "async";

  private ObservedTables() {}

  public static List<ObservedColumn> columns(YdbTable table) {
    return IntStream.range(0, table.columns().size()).mapToObj(i -> column(table, i)).toList();
  }

  private static ObservedColumn column(YdbTable table, int position) {
    TableColumn column = table.columns().get(position);
    ColumnType type = column.type();
    var observed =
        ObservedColumn.newBuilder()
            .setName(column.name())
            .setOrdinalPosition(position + 1L)
            .setDataType(type.toString())
            .setFormattedType(type.toString())
            .setIsNullable(column.notNull() ? "NO" : "YES")
            .setPrimaryKey(table.key().contains(column.name()))
            .setAutoIncrement(column.sequence().isPresent());
    // A Serial that counts from 1 by 1 reads as one that declares neither.
    column
        .sequence()
        .ifPresent(sequence ->
            observed
                .setIdentityStart(sequence.start() == 1 ? "" : Long.toString(sequence.start()))
                .setIdentityIncrement(
                    sequence.increment() == 1 ? "" : Long.toString(sequence.increment()))
                .setSequenceRestart(sequence.restart().map(String::valueOf).orElse("")));
    if (type.kind() == ColumnType.Kind.DECIMAL) {
      observed.setNumericPrecision(type.precision()).setNumericScale(type.scale());
    }
    column.defaultValue().ifPresent(literal -> observed.setDefaultExpression(literal.yql()));
    return observed.build();
  }

  public static ObservedConstraint key(SchemePath path, YdbTable table) {
    return ObservedConstraint.newBuilder()
        .setName(path.name() + "_pkey")
        .setSchema(path.directory())
        .setTableName(path.name())
        .setType(PRIMARY_KEY)
        .addAllColumnNames(table.key())
        .build();
  }

  public static ObservedIndex index(SchemePath path, YdbIndex index) {
    return ObservedIndex.newBuilder()
        .setName(index.name())
        .setSchema(path.directory())
        .setTableName(path.name())
        .setUnique(index.kind() == IndexKind.UNIQUE)
        .setMethod(method(index.kind()))
        .addAllColumns(index.columns())
        .addAllIncludeColumns(index.cover())
        .build();
  }

  /** The spelling the host compares, the same for a held index and a declared one. */
  public static String method(IndexKind kind) {
    return kind == IndexKind.ASYNC ? ASYNC : "";
  }

  /** The columns, key and common indexes of a table. The rest travels in facets. */
  public static YdbTable read(SchemePath path, ObservedTable table) {
    List<String> key =
        table.getConstraintsList().stream()
            .filter(constraint -> constraint.getType().equals(PRIMARY_KEY))
            .<List<String>>map(ObservedConstraint::getColumnNamesList)
            .findFirst()
            .orElseGet(() ->
                table.getColumnsList().stream()
                    .filter(ObservedColumn::getPrimaryKey)
                    .map(ObservedColumn::getName)
                    .toList());
    return Refusal.concerning(
        Subject.table(path),
        () ->
            Tables.plain(
                table.getColumnsList().stream().map(ObservedTables::read).toList(),
                key,
                table.getIndexesList().stream().map(ObservedTables::read).toList()));
  }

  public static TableColumn read(ObservedColumn column) {
    ColumnType type = ColumnType.parse(column.getDataType());
    return new TableColumn(
        column.getName(),
        type,
        column.getIsNullable().equals("NO"),
        column.hasDefaultExpression()
            ? Optional.of(Literal.read(type, column.getDefaultExpression()))
            : Optional.empty(),
        Optional.of(column)
            .filter(ObservedColumn::getAutoIncrement)
            .map(serial ->
                Sequences.of(
                    count(serial.getIdentityStart()).orElse(1L),
                    count(serial.getIdentityIncrement()).orElse(1L),
                    count(serial.getSequenceRestart()))),
        Optional.empty());
  }

  private static Optional<Long> count(String text) {
    return Optional.of(text)
        .filter(stated -> !stated.isEmpty())
        .map(stated -> SerialSequence.START.type().read(Declaration.text(stated)));
  }

  private static YdbIndex read(ObservedIndex index) {
    IndexKind kind =
        index.getUnique()
            ? IndexKind.UNIQUE
            : index.getMethod().equalsIgnoreCase(ASYNC) ? IndexKind.ASYNC : IndexKind.SYNC;
    List<String> columns =
        index.getPartsCount() == 0
            ? index.getColumnsList()
            : index.getPartsList().stream().map(CapturedIndexPart::getColumn).toList();
    return IndexRules.of(index.getName(), kind, columns, index.getIncludeColumnsList());
  }
}
