package ptahydb.engine.table;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ptahydb.generated.TableColumn;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.ColumnType.Kind;
import ptahydb.kernel.yql.Yql;

/** How a rebuild reads a column of the old table as the new table declares it, in YQL. */
public record ColumnCopy(TableColumn held, TableColumn built) {
  private static final Set<Kind> SHORT_INTEGERS =
      Set.of(Kind.INT8, Kind.INT16, Kind.INT32, Kind.UINT8, Kind.UINT16, Kind.UINT32);
  private static final Set<Kind> FLOATING = Set.of(Kind.FLOAT, Kind.DOUBLE);
  private static final Set<Kind> TEXTS = Set.of(Kind.STRING, Kind.UTF8, Kind.JSON, Kind.YSON);

  /** From the coarsest to the finest. */
  private static final List<Kind> MOMENTS = List.of(Kind.DATE32, Kind.DATETIME64, Kind.TIMESTAMP64);

  /** The columns that both tables have, in the new one's order. */
  public static List<ColumnCopy> of(YdbTable held, YdbTable built) {
    Map<String, TableColumn> old = Tables.columns(held);
    return built.columns().stream()
        .flatMap(column ->
            Optional.ofNullable(old.get(column.name()))
                .map(was -> new ColumnCopy(was, column))
                .stream())
        .toList();
  }

  public String column() {
    return held.name();
  }

  public boolean changesType() {
    return !held.type().equals(built.type());
  }

  /** Whether CAST could give another value than it was given, where it does not give NULL. */
  public boolean mayRound() {
    Kind from = held.type().kind();
    Kind to = built.type().kind();
    if (!changesType() || TEXTS.contains(to) || to == Kind.UUID || from == Kind.BOOL) {
      return false;
    }
    if (SHORT_INTEGERS.contains(to) || to == Kind.INT64 || to == Kind.UINT64) {
      return isFractional(from);
    }
    if (to == Kind.DOUBLE) {
      return from != Kind.FLOAT && !SHORT_INTEGERS.contains(from);
    }
    return MOMENTS.contains(from.wide())
        ? MOMENTS.indexOf(to.wide()) < MOMENTS.indexOf(from.wide())
        : from.wide() != to.wide() || from == Kind.DECIMAL;
  }

  private static boolean isFractional(Kind kind) {
    return FLOATING.contains(kind) || kind == Kind.DECIMAL || kind == Kind.DY_NUMBER;
  }

  /** The value in its new type, or NULL if that type cannot hold it exactly. */
  public String converted() {
    String column = Yql.name(column());
    if (!changesType()) {
      return column;
    }
    String cast = cast(column, built.type());
    return mayRound() ? "IF(" + isExact(column, cast) + ", " + cast + ", NULL)" : cast;
  }

  /** Whether the cast value gives the original back. */
  private String isExact(String column, String cast) {
    Kind from = held.type().kind();
    if (TEXTS.contains(from)) {
      String sameText = text(cast) + " = " + text(column);
      // "19.90" is the number that is written back as 19.9.
      return isFractional(built.type().kind())
          ? sameText + " OR " + numeral(cast) + " = " + numeral(column)
          : sameText;
    }
    // YQL casts a floating-point number to a Decimal only by way of a text.
    String back = cast(from == Kind.DECIMAL ? text(cast) : cast, held.type());
    String same = back + " = " + column;
    // A NaN equals nothing, and is a NaN in a Float too.
    return built.type().kind() == Kind.FLOAT && from == Kind.DOUBLE
        ? same + " OR " + column + " != " + column
        : same;
  }

  private static String text(String value) {
    return cast(value, ColumnType.of(Kind.STRING));
  }

  private static String numeral(String value) {
    return cast(text(value), ColumnType.of(Kind.DY_NUMBER));
  }

  private static String cast(String value, ColumnType type) {
    return "CAST(" + value + " AS " + type + ")";
  }

  /** The converted value, where Unwrap turns one that does not fit into a failure of the query. */
  String checked(SchemePath table) {
    String holds = "rebuilding table " + table.dotted() + ": column " + column() + " holds ";
    if (!changesType()) {
      return built.notNull()
          ? unwrap(holds + "NULL, and the new table declares it NOT NULL")
          : converted();
    }
    String misfit = "a value that does not convert to its new type";
    return built.notNull()
        ? unwrap(holds + "NULL or " + misfit)
        : "IF(" + Yql.name(column()) + " IS NULL, NULL, " + unwrap(holds + misfit) + ")";
  }

  private String unwrap(String message) {
    return "Unwrap(" + converted() + ", " + Yql.text(message) + "u)";
  }
}
