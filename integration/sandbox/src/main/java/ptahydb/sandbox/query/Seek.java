package ptahydb.sandbox.query;

import static ptahydb.sandbox.value.Null.NULL;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.sandbox.table.KeyRange;
import ptahydb.sandbox.value.YqlType;
import ptahydb.sandbox.yql.Expr;

/**
 * Narrows a read to the keys that its WHERE can hold for, as YDB does for a comparison of tuples
 * and for its spelling with OR. H2 seeks on the first column of those only, and still filters.
 */
record Seek(H2Table.Relation relation, Expressions expressions) {
  /** The most alternatives that a condition is split into before the rest is left to H2. */
  private static final int MAX_CASES = 256;

  /** A key column and the known value that it is compared with. */
  private record Comparison(String operator, int column, List<Object> values) {}

  H2Table.Relation narrowed(Expr where) {
    KeyRange range = cases(where).stream().map(Seek::range).reduce(KeyRange::or).orElseThrow();
    return new H2Table.Relation(
        relation.columns(),
        relation.key(),
        (asked, descending) -> relation.reader().apply(asked.and(range), descending));
  }

  /** The condition as alternatives, each with the comparisons of key columns that it implies. */
  private List<List<Comparison>> cases(Expr condition) {
    if (!(condition instanceof Expr.Call(_, String function, List<Expr> operands))) {
      return List.of(List.of());
    }
    return switch (function) {
      case "OR" -> operands.stream().flatMap(operand -> cases(operand).stream()).toList();
      case "AND" -> operands.stream().map(this::cases).reduce(Seek::both).orElseThrow();
      case "IS NULL" ->
          column(operands.getFirst()) < 0
              ? List.of(List.of())
              : List.of(List.of(new Comparison("=", column(operands.getFirst()), List.of(NULL))));
      case "=", "<", "<=", ">", ">=" ->
          List.of(comparison(function, items(operands.getFirst()), items(operands.getLast())));
      default -> List.of(List.of());
    };
  }

  private static List<List<Comparison>> both(
      List<List<Comparison>> left, List<List<Comparison>> right) {
    return left.size() * right.size() > MAX_CASES
        ? left
        : left.stream()
            .flatMap(a -> right.stream().map(b -> Stream.concat(a.stream(), b.stream()).toList()))
            .toList();
  }

  private List<Comparison> comparison(String operator, List<Expr> columns, List<Expr> given) {
    int first = column(columns.getFirst());
    List<Object> values = new ArrayList<>();
    for (int i = 0; first >= 0 && i < Math.min(columns.size(), given.size()); i++) {
      Optional<Object> value =
          column(columns.get(i)) == first + i ? known(given.get(i), first + i) : Optional.empty();
      if (value.isEmpty()) {
        break;
      }
      values.add(value.get());
    }
    // Where only the start of a tuple is known, a key with that start may still lie beyond it.
    String holding = values.size() < columns.size() && operator.equals(">") ? ">=" : operator;
    return values.isEmpty() ? List.of() : List.of(new Comparison(holding, first, values));
  }

  /** Only a value of the column's own type is sure to sort as the column does. */
  private Optional<Object> known(Expr expr, int column) {
    YqlType type = Objects.requireNonNull(relation.columns().get(relation.key().get(column)));
    return (expr instanceof Expr.Variable || expr instanceof Expr.Literal)
            && expressions.collection(expr, Scope.EMPTY) instanceof Term.Constant constant
            && constant.type().required().equals(type.required())
        ? Optional.of(constant.value())
        : Optional.empty();
  }

  private int column(Expr expr) {
    return expr instanceof Expr.Name name ? relation.key().indexOf(name.name()) : -1;
  }

  private static List<Expr> items(Expr expr) {
    return expr instanceof Expr.Tuple tuple && !tuple.items().isEmpty()
        ? tuple.items()
        : List.of(expr);
  }

  /** Each equality makes the known prefix longer, and a bound right after it narrows the range. */
  private static KeyRange range(List<Comparison> comparisons) {
    KeyRange range = KeyRange.ALL;
    List<Object> prefix = List.of();
    List<Comparison> inOrder =
        comparisons.stream().sorted(Comparator.comparingInt(Comparison::column)).toList();
    for (Comparison comparison : inOrder) {
      if (comparison.column > prefix.size()) {
        break;
      }
      List<Object> before = prefix.subList(0, comparison.column);
      List<Object> bound = Stream.concat(before.stream(), comparison.values.stream()).toList();
      switch (comparison.operator.substring(0, 1)) {
        case ">" ->
            range =
                range.and(
                    new KeyRange(
                        comparison.operator.equals(">") ? KeyRange.past(bound) : bound, before));
        case "<" -> range = range.and(new KeyRange(before, bound));
        default -> {
          range = range.and(KeyRange.startingWith(bound));
          prefix = bound.size() > prefix.size() ? bound : prefix;
        }
      }
    }
    return range;
  }
}
