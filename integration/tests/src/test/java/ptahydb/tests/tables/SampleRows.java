package ptahydb.tests.tables;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Rows for a drawn table, in which no two cells are equal, and which every drawn change can keep.
 */
record SampleRows(String table, Facts first, Facts second) {
  private static final int ROWS = 3;

  void insert(Operator operator) {
    List<String> columns = first.names("columns");
    String values =
        IntStream.range(0, ROWS)
            .mapToObj(row ->
                columns.stream()
                    .map(column -> value(column, 10 * columns.indexOf(column) + row, row == 0))
                    .collect(Collectors.joining(", ", "(", ")")))
            .collect(Collectors.joining(", "));
    operator.run(
        "INSERT INTO `%s` (%s) VALUES %s".formatted(table, String.join(", ", columns), values));
  }

  /** The cells of the columns that both schemas have, as text, whatever their types. */
  List<String> read(Operator operator) {
    String cells =
        first.names("columns").stream()
            .filter(second.names("columns")::contains)
            .map("CAST(%1$s AS String) AS %1$s"::formatted)
            .collect(Collectors.joining(", "));
    return operator.run("SELECT %s FROM `%s`".formatted(cells, table)).stream().sorted().toList();
  }

  private String value(String column, int number, boolean nullIfAllowed) {
    if (nullIfAllowed && nullable(first, column) && nullable(second, column)) {
      return "NULL";
    }
    return switch (first.get("columns." + column + ".type")) {
      case "Utf8", "String" -> "'" + number + "'";
      case "Timestamp" -> "Timestamp('2100-01-%02dT00:00:00Z')".formatted(1 + number % 10);
      default -> Integer.toString(number);
    };
  }

  private static boolean nullable(Facts table, String column) {
    return table.list("primary_key").contains(column)
        ? table.has("columns." + column + ".nullable_key")
        : !table.has("columns." + column + ".not_null");
  }
}
