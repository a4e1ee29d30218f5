package ptahydb.sandbox.table;

import static ptahydb.sandbox.value.Null.NULL;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.UNSUPPORTED;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Fields;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.Line;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.value.Family;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.Wire;
import ptahydb.sandbox.value.YqlType;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.table.YdbTable.ColumnMeta;
import tech.ydb.proto.table.YdbTable.DescribeTableResult;
import tech.ydb.proto.table.YdbTable.DescribeTableResultOrBuilder;

/** YDB's rules for adding, changing and dropping the columns of a table. */
final class Columns {
  private static final int MAX_COLUMNS = 200;
  private static final int MAX_KEY_COLUMNS = 20;
  private static final Pattern NAME = Pattern.compile("(?!__ydb_)[\\w-]{1,255}");
  private static final YqlType FIRST_DECIMAL = new YqlType.Decimal(22, 9);

  private final DescribeTableResult.Builder table;
  private final Release release;
  private final StatusCode invalid;

  Columns(DescribeTableResult.Builder table, Release release, StatusCode invalid) {
    this.table = table;
    this.release = release;
    this.invalid = invalid;
  }

  static int position(DescribeTableResultOrBuilder table, String name, StatusCode invalid) {
    int position = names(table).indexOf(name);
    Failure.refuseIf(position < 0, invalid, "Unknown column '" + name + "'");
    return position;
  }

  /** Checks the key of a table or of an index. */
  static void checkKey(DescribeTableResultOrBuilder table, List<String> key, StatusCode invalid) {
    Failure.refuseIf(key.size() > MAX_KEY_COLUMNS, invalid, "Too many key columns");
    for (String name : key) {
      YqlType type = Wire.type(table.getColumns(position(table, name, invalid)).getType());
      Failure.refuseIf(
          type.in(Family.FLOATING, Family.DOCUMENT),
          invalid,
          "Column " + name + " has wrong key type " + type.required());
      Failure.refuseIf(
          Collections.frequency(key, name) > 1,
          invalid,
          "Column '" + name + "' specified more than once in key column list");
    }
  }

  void add(ColumnMeta declared) {
    String name = declared.getName();
    YqlType type = Wire.type(declared.getType());
    Failure.refuseIf(
        !NAME.matcher(name).matches(), invalid, "Invalid name for column '" + name + "'");
    Failure.refuseIf(
        names(table).contains(name), invalid, "Column '" + name + "' specified more than once");
    Failure.refuseIf(table.getColumnsCount() == MAX_COLUMNS, invalid, "Too many columns");
    Failure.refuseIf(
        !type.in(Family.values()),
        BAD_REQUEST,
        "Only optional of data types are supported for table columns");
    Failure.refuseIf(
        declared.hasNotNull() && declared.getNotNull() == type.nullable(),
        BAD_REQUEST,
        "Not consistent column type and not_null option for column: " + name);
    if (type.required() instanceof Primitive primitive) {
      requireFlag(primitive.wide(), Flag.WIDE_DATES, name, type);
    } else {
      requireFlag(!type.required().equals(FIRST_DECIMAL), Flag.PARAMETERIZED_DECIMAL, name, type);
    }
    // A row table says NOT NULL through the type alone.
    ColumnMeta.Builder column = table.addColumnsBuilder().setName(name).setType(declared.getType());
    place(column, declared);
    if (declared.hasFromSequence()) {
      column.setFromSequence(Sequences.created(declared.getFromSequence(), type));
    }
  }

  void alter(ColumnMeta change) {
    Fields.refuse(change, "from_sequence");
    String name = change.getName();
    Failure.refuseIf(
        table.getPrimaryKeyList().contains(name),
        invalid,
        "Cannot alter key column '" + name + "'");
    Failure.refuseIf(change.getNotNull(), invalid, "Cannot set NOT NULL on column '" + name + "'");
    ColumnMeta.Builder column = named(name);
    if (change.hasNotNull()) {
      column.setType(Wire.type(Wire.type(column.getType()).optional()));
    }
    place(column, change);
  }

  void dropDefault(String name) {
    withoutSequence(named(name)).clearDefaultValue();
  }

  void drop(String name, Collection<Index> indexes) {
    int position = position(table, name, invalid);
    Failure.refuseIf(
        table.getPrimaryKeyList().contains(name), invalid, "Can't drop key column: '" + name + "'");
    Failure.refuseIf(
        TableSettings.ttlColumn(table.getTtlSettings()).equals(name),
        invalid,
        "Can't drop TTL column: '" + name + "', disable TTL first");
    Failure.refuseIf(
        indexes.stream().anyMatch(index -> index.reads(name)),
        PRECONDITION_FAILED,
        "Impossible drop column because table has an index with that column, column name: " + name);
    table.removeColumns(position);
  }

  /** Gives a column the family and the literal default that a request states. */
  private void place(ColumnMeta.Builder column, ColumnMeta stated) {
    String family = stated.getFamily();
    if (family.equals(TableSettings.DEFAULT_FAMILY)) {
      column.clearFamily();
    } else if (!family.isEmpty()) {
      Failure.refuseIf(
          table.getColumnFamiliesList().stream().noneMatch(held -> held.getName().equals(family)),
          invalid,
          "Unknown column family '" + family + "'");
      Failure.refuseIf(
          table.getPrimaryKeyList().contains(column.getName()),
          invalid,
          "Key column '" + column.getName() + "' must belong to the default family");
      column.setFamily(family);
    }
    if (stated.hasFromLiteral()) {
      checkDefault(Wire.type(column.getType()).required(), stated);
      withoutSequence(column).setFromLiteral(stated.getFromLiteral());
    }
  }

  private void checkDefault(YqlType type, ColumnMeta column) {
    Failure.refuseIf(
        !Wire.type(column.getFromLiteral().getType()).required().equals(type)
            || Wire.decode(column.getFromLiteral()) == NULL,
        BAD_REQUEST,
        "The default of column '" + column.getName() + "' is not a value of type " + type);
    Line since =
        switch (type) {
          case Primitive.INT16, Primitive.UINT16 -> Line.V25_2;
          case Primitive.JSON_DOCUMENT, Primitive.DYNUMBER -> Line.V25_3;
          default -> Line.V25_1;
        };
    Failure.refuseIf(
        release.before(since), UNSUPPORTED, "A default of type " + type + " needs YDB " + since);
  }

  private void requireFlag(boolean needed, Flag flag, String column, YqlType type) {
    Failure.refuseIf(
        needed && !release.has(flag),
        invalid,
        "Type '%s' specified for column '%s', but support for it is disabled (%s feature flag is off)"
            .formatted(type.required(), column, flag.serverName()));
  }

  private ColumnMeta.Builder withoutSequence(ColumnMeta.Builder column) {
    if (column.hasFromSequence()) {
      throw Failure.unsupported("changing the default of a Serial column");
    }
    return column;
  }

  private ColumnMeta.Builder named(String name) {
    return table.getColumnsBuilder(position(table, name, invalid));
  }

  private static List<String> names(DescribeTableResultOrBuilder table) {
    return table.getColumnsList().stream().map(ColumnMeta::getName).toList();
  }
}
