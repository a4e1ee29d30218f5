package ptahydb.database.execute;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import ptahydb.database.connection.Parameter;
import ptahydb.database.connection.Query;
import ptahydb.database.connection.Values;
import ptahydb.generated.TableColumn;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.Stored;
import ptahydb.kernel.yql.Yql;
import tech.ydb.proto.ValueProtos.Value;

/**
 * Conditions on a table's key for one query, with their parameters. YDB sorts NULL first, and no
 * comparison holds for it, so a key that may hold one is spelled out column by column.
 */
final class KeyRanges {
  private final List<TableColumn> key;
  private final List<Optional<Parameter>> arguments = new ArrayList<>();
  private final List<String> conditions = new ArrayList<>();

  KeyRanges(List<TableColumn> key) {
    this.key = key;
  }

  void after(List<Value> bound) {
    List<Optional<String>> values = bind(bound);
    conditions.add(
        values.stream().allMatch(Optional::isPresent)
            ? tuples(">", values)
            : anyOf(
                values,
                (column, value) ->
                    Optional.of(
                        Yql.name(column.name())
                            + value.map(it -> " > " + it).orElse(" IS NOT NULL")),
                false));
  }

  void upTo(List<Value> bound) {
    List<Optional<String>> values = bind(bound);
    conditions.add(
        key.stream().allMatch(TableColumn::notNull)
            ? tuples("<=", values)
            : anyOf(values, (column, value) -> value.map(it -> below(column, it)), true));
  }

  private static String below(TableColumn column, String value) {
    String less = Yql.name(column.name()) + " < " + value;
    return column.notNull() ? less : "(" + Yql.name(column.name()) + " IS NULL OR " + less + ")";
  }

  private String tuples(String operator, List<Optional<String>> values) {
    return "(%s) %s (%s)"
        .formatted(
            Yql.names(key.stream().map(TableColumn::name).toList()),
            operator,
            values.stream().map(Optional::orElseThrow).collect(joining(", ")));
  }

  /** The keys that equal the bound up to some column, and lie beyond it in that one. */
  private String anyOf(
      List<Optional<String>> values,
      BiFunction<TableColumn, Optional<String>, Optional<String>> beyond,
      boolean orEqual) {
    List<String> cases = new ArrayList<>();
    List<String> equal = new ArrayList<>();
    for (TableColumn column : key) {
      Optional<String> value = values.get(equal.size());
      beyond
          .apply(column, value)
          .map(last -> Stream.concat(equal.stream(), Stream.of(last)).collect(joining(" AND ")))
          .ifPresent(cases::add);
      equal.add(Yql.name(column.name()) + value.map(it -> " = " + it).orElse(" IS NULL"));
    }
    if (orEqual) {
      cases.add(String.join(" AND ", equal));
    }
    return cases.stream().collect(joining(" OR ", "(", ")"));
  }

  /** The parameter of each value, and nothing for a NULL. */
  private List<Optional<String>> bind(List<Value> bound) {
    List<Optional<String>> names = new ArrayList<>();
    for (Value value : bound) {
      ColumnType type = key.get(names.size()).type();
      names.add(Values.stored(value).map(stored -> parameter(type, stored)));
    }
    return names;
  }

  String parameter(ColumnType type, Stored value) {
    arguments.add(Optional.of(new Parameter(type, value)));
    return "$p" + arguments.size();
  }

  /** The query that has the conditions between its two parts. */
  Query query(String head, String tail) {
    String where = conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
    return Query.of(head + where + tail, arguments);
  }
}
