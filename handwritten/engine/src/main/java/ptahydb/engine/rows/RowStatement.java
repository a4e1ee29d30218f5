package ptahydb.engine.rows;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.type.Literal;
import ptahydb.kernel.yql.Yql;

/**
 * The statements that write one row, as Ptah's row diff spells them: columns in order of name.
 *
 * @param values by column; nothing for NULL
 */
public record RowStatement(
    SchemePath table, SortedMap<String, Optional<Literal>> values, Set<String> key) {

  public String insert() {
    return "INSERT" + into();
  }

  public String upsert() {
    return "UPSERT" + into();
  }

  public String update() {
    return values.keySet().stream()
        .filter(column -> !key.contains(column))
        .map(this::equation)
        .collect(joining(", ", "UPDATE " + table.yql() + " SET ", where()));
  }

  public String delete() {
    return "DELETE FROM " + table.yql() + where();
  }

  private String into() {
    return " INTO %s (%s) VALUES (%s);"
        .formatted(
            table.yql(),
            Yql.names(List.copyOf(values.keySet())),
            values.keySet().stream().map(this::yql).collect(joining(", ")));
  }

  private String where() {
    return values.entrySet().stream()
        .filter(cell -> key.contains(cell.getKey()))
        .map(cell ->
            cell.getValue().isEmpty()
                ? Yql.name(cell.getKey()) + " IS NULL"
                : equation(cell.getKey()))
        .collect(joining(" AND ", " WHERE ", ";"));
  }

  private String equation(String column) {
    return Yql.name(column) + " = " + yql(column);
  }

  private String yql(String column) {
    return requireNonNull(values.get(column)).map(Literal::rowYql).orElse("NULL");
  }
}
