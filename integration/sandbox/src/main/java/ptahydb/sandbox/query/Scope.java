package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.yql.Expr;

/**
 * The columns an expression can name. In a SELECT that aggregates these are the group's keys, and
 * the aggregates read the columns of {@code rows}.
 */
record Scope(List<Scope.Column> columns, Optional<Scope> rows) {
  static final Scope EMPTY = new Scope(List.of(), Optional.empty());

  /** A column, with the alias of its source or an empty one. */
  record Column(String source, String name, Term term) {}

  Column resolve(Expr.Name name) {
    List<Column> found =
        columns.stream()
            .filter(column -> column.name.equals(name.name()))
            .filter(column -> name.source().isEmpty() || column.source.equals(name.source()))
            .toList();
    if (found.isEmpty() && rows.isPresent()) {
      rows.get().resolve(name);
      throw new Failure(
          GENERIC_ERROR,
          "Column `"
              + name.name()
              + "` must either be a key column in GROUP BY or it should be used in aggregation function");
    }
    Failure.refuseIf(found.isEmpty(), GENERIC_ERROR, "Member not found: " + name.name());
    Failure.refuseIf(
        found.size() > 1, GENERIC_ERROR, "Column name " + name.name() + " is ambiguous");
    return found.getFirst();
  }

  /** Adds the names of a select list, which hide the columns of the same name. */
  Scope with(Map<String, Term> items) {
    Stream<Column> named =
        items.entrySet().stream()
            .map(item -> new Column(sourceOf(item.getKey()), item.getKey(), item.getValue()));
    return new Scope(
        Stream.concat(named, columns.stream().filter(column -> !items.containsKey(column.name)))
            .toList(),
        rows);
  }

  private String sourceOf(String name) {
    return columns.stream()
        .filter(column -> column.name.equals(name))
        .map(Column::source)
        .findFirst()
        .orElse("");
  }
}
