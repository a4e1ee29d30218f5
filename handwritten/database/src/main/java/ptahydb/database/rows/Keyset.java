package ptahydb.database.rows;

import static java.util.stream.Collectors.joining;
import static ptahydb.kernel.Reason.name;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import ptahydb.database.connection.Parameter;
import ptahydb.database.connection.QueryText;
import ptahydb.database.connection.Values;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.Literal;
import ptahydb.kernel.yql.Yql;
import tech.ydb.proto.ValueProtos.Value;

/**
 * Columns that order a table's rows totally, and the conditions that pick rows by them. YDB sorts
 * NULL first, and no comparison holds for it, so a key that may hold one is spelled out column by
 * column.
 */
public record Keyset(List<Column> columns) {

  public record Column(String name, ColumnType type, boolean nullable) {
    String yql() {
      return Yql.name(name);
    }

    /** No primary key has such a column, but Ptah may ask for rows in the order of one. */
    boolean real() {
      return type.kind() == ColumnType.Kind.FLOAT || type.kind() == ColumnType.Kind.DOUBLE;
    }
  }

  public List<String> names() {
    return columns.stream().map(Column::name).toList();
  }

  public String order() {
    return Yql.names(names());
  }

  /** Holds for the rows after a key, or for all if that is empty. */
  public String after(QueryText query, List<Value> key) {
    if (key.isEmpty()) {
      return "true";
    }
    List<Optional<String>> values = bind(query, key);
    return values.stream().allMatch(Optional::isPresent) && columns.stream().noneMatch(Column::real)
        ? tuples(">", values)
        : anyOf(
            values,
            (column, value) ->
                Optional.of(
                    value.map(it -> above(column, it)).orElse(column.yql() + " IS NOT NULL")),
            false);
  }

  /** Holds for the rows up to a primary key, and at it. */
  public String upTo(QueryText query, List<Value> key) {
    List<Optional<String>> values = bind(query, key);
    return columns.stream().noneMatch(Column::nullable)
        ? tuples("<=", values)
        : anyOf(values, (column, value) -> value.map(it -> below(column, it)), true);
  }

  /** Holds for the rows at some keys, of which there is at least one. */
  public String among(QueryText query, Collection<List<Literal>> keys) {
    boolean single = columns.size() == 1;
    List<Parameter> items =
        keys.stream()
            .map(key -> key.stream().map(Parameter::of).toList())
            .map(key -> single ? key.getFirst() : Parameter.tuple(key))
            .toList();
    return (single ? order() : "(" + order() + ")") + " IN " + query.bind(Parameter.list(items));
  }

  /** A NaN is sorted last, and is greater than nothing. */
  private static String above(Column column, String value) {
    return column.real()
        ? "NOT (" + column.yql() + " <= " + value + ")"
        : column.yql() + " > " + value;
  }

  private static String below(Column column, String value) {
    String less = column.yql() + " < " + value;
    return column.nullable() ? "(" + column.yql() + " IS NULL OR " + less + ")" : less;
  }

  private String tuples(String operator, List<Optional<String>> values) {
    return "(%s) %s (%s)"
        .formatted(
            order(), operator, values.stream().map(Optional::orElseThrow).collect(joining(", ")));
  }

  /** The keys that equal the bound up to some column, and lie beyond it in that one. */
  private String anyOf(
      List<Optional<String>> values,
      BiFunction<Column, Optional<String>, Optional<String>> beyond,
      boolean orEqual) {
    List<String> cases = new ArrayList<>();
    List<String> equal = new ArrayList<>();
    for (Column column : columns) {
      Optional<String> value = values.get(equal.size());
      beyond
          .apply(column, value)
          .map(last -> Stream.concat(equal.stream(), Stream.of(last)).collect(joining(" AND ")))
          .ifPresent(cases::add);
      equal.add(column.yql() + value.map(it -> " = " + it).orElse(" IS NULL"));
    }
    if (orEqual) {
      cases.add(String.join(" AND ", equal));
    }
    return cases.stream().collect(joining(" OR ", "(", ")"));
  }

  /** The parameter of each value, and nothing for a NULL. */
  private List<Optional<String>> bind(QueryText query, List<Value> key) {
    List<Optional<String>> names = new ArrayList<>();
    for (Value value : key) {
      Column column = columns.get(names.size());
      if (Double.isNaN(value.getDoubleValue()) || Float.isNaN(value.getFloatValue())) {
        throw Refusal.unsupported(
            "a page ends at a NaN in column %s, which no later page can resume after",
            name(column.name()));
      }
      names.add(
          Values.stored(value).map(stored -> query.bind(Parameter.of(column.type(), stored))));
    }
    return names;
  }
}
