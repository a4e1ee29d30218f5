package ptahydb.engine.table;

import static ptahydb.kernel.Reason.name;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import ptahydb.generated.ColumnFamilies;
import ptahydb.generated.ColumnStorage;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.StoreKind;
import ptahydb.generated.TableColumn;
import ptahydb.generated.YdbIndex;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.plan.Subject;

/** Questions about a table as a whole. */
public final class Tables {
  private Tables() {}

  /** A row table that states no setting. */
  public static YdbTable plain(
      List<TableColumn> columns, List<String> key, List<YdbIndex> indexes) {
    return new YdbTable(
        columns,
        key,
        indexes,
        ColumnFamilies.SHAPE.empty(),
        RowTableProperties.SHAPE.empty(),
        ColumnStorage.SHAPE.empty());
  }

  public static <V> YdbTable with(YdbTable table, Setting<YdbTable, V> part, V value) {
    return YdbTable.SHAPE.edit(table).set(part, value).build();
  }

  public static boolean storedByColumn(YdbTable table) {
    return ColumnStorage.STORE.resolvedIn(table.storage()) == StoreKind.COLUMN;
  }

  public static Optional<TableColumn> column(YdbTable table, String name) {
    return table.columns().stream().filter(column -> column.name().equals(name)).findAny();
  }

  public static Map<String, TableColumn> columns(YdbTable table) {
    return table.columns().stream()
        .collect(Collectors.toMap(TableColumn::name, column -> column, (first, _) -> first));
  }

  /** A column that a part of the table's own declaration names. */
  static TableColumn named(YdbTable table, String name) {
    return column(table, name)
        .orElseThrow(() ->
            Refusal.unsupported(
                "it names column %s, which the table does not declare", name(name)));
  }

  public static Optional<YdbIndex> index(YdbTable table, String name) {
    return table.indexes().stream().filter(index -> index.name().equals(name)).findAny();
  }

  static String alter(Subject subject, String action) {
    return "ALTER TABLE " + subject.path().yql() + " " + action;
  }
}
