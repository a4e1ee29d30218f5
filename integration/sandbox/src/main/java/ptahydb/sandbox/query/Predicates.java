package ptahydb.sandbox.query;

import static java.util.stream.Collectors.joining;
import static ptahydb.sandbox.value.Null.NULL;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.value.Bytes;
import ptahydb.sandbox.value.Family;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.YqlType;

/** Comparisons and logic: H2 evaluates them once YQL's rules have allowed the types. */
final class Predicates {
  private final Typing typing;
  private final H2 h2;

  Predicates(Typing typing, H2 h2) {
    this.typing = typing;
    this.h2 = h2;
  }

  static Term connect(String operator, List<Term> operands) {
    Typing.require(operator, operands, Family.BOOL);
    return bool(operands, operands.stream().map(Term::sql).collect(joining(" " + operator + " ")));
  }

  static Term not(Term operand) {
    Typing.require("NOT", List.of(operand), Family.BOOL);
    return bool(List.of(operand), "NOT " + operand.sql());
  }

  static Term isNull(Term operand) {
    return bool(List.of(), operand.sql() + " IS NULL");
  }

  /** Returns the SQL of a WHERE, ON, HAVING or IF condition. */
  static String condition(Term term) {
    Typing.require("A condition", List.of(term), Family.BOOL);
    return term.sql();
  }

  Term compare(String operator, Term left, Term right) {
    if (left.type() instanceof YqlType.Tuple(var a)
        && right.type() instanceof YqlType.Tuple(var b)
        && a.size() == b.size()
        && !a.isEmpty()) {
      return compareTuples(operator, items(left), items(right));
    }
    List<Term> sides = comparable(List.of(left, right));
    String sql = sides.getFirst().sql() + " " + operator + " " + sides.getLast().sql();
    return bool(operator.equals("IS DISTINCT FROM") ? List.of() : sides, sql);
  }

  Term in(Term tested, Term collection) {
    List<Term> candidates = items(collection);
    if (candidates.isEmpty()) {
      return new Term.Constant(Primitive.BOOL, false, false);
    }
    if (tested.type() instanceof YqlType.Tuple) {
      return connect("OR", candidates.stream().map(each -> compare("=", tested, each)).toList());
    }
    List<Term> all = comparable(Stream.concat(Stream.of(tested), candidates.stream()).toList());
    return bool(all, all.getFirst().sql() + " IN (" + H2.sql(all.subList(1, all.size())) + ")");
  }

  /** Matches by character, where H2 would match the sandbox's strings by byte. */
  Term like(List<Term> operands) {
    Typing.require("LIKE", operands, Family.TEXT);
    return h2.apply(
        Primitive.BOOL.optionalIf(Typing.anyNullable(operands)),
        operands,
        values ->
            values.contains(NULL) ? NULL : matches(values.stream().map(Bytes::toText).toList()));
  }

  private static boolean matches(List<String> texts) {
    String escape = texts.size() > 2 ? Pattern.quote(texts.get(2)) + "(.)|" : "(?!)()|";
    String regex =
        Pattern.compile("(?s)" + escape + ".")
            .matcher(texts.get(1))
            .results()
            .map(part ->
                part.group(1) != null
                    ? Pattern.quote(part.group(1))
                    : Map.of("%", ".*", "_", ".")
                        .getOrDefault(part.group(), Pattern.quote(part.group())))
            .collect(joining());
    return texts.getFirst().matches("(?s)" + regex);
  }

  /** Spelled so that the first column bounds a key range: a >= x AND (a > x OR the rest). */
  private Term compareTuples(String operator, List<Term> left, List<Term> right) {
    Function<String, Term> first = sign -> compare(sign, left.getFirst(), right.getFirst());
    if (left.size() == 1) {
      return first.apply(operator);
    }
    Term rest =
        compareTuples(operator, left.subList(1, left.size()), right.subList(1, right.size()));
    String strict = operator.substring(0, 1);
    return switch (strict) {
      case "<", ">" ->
          connect(
              "AND",
              List.of(
                  first.apply(strict + "="), connect("OR", List.of(first.apply(strict), rest))));
      default -> connect(operator.equals("=") ? "AND" : "OR", List.of(first.apply(operator), rest));
    };
  }

  private List<Term> comparable(List<Term> terms) {
    List<YqlType> types =
        terms.stream()
            .map(term -> term.type().required())
            .filter(type -> type != NULL)
            .distinct()
            .toList();
    Predicate<Family[]> all = families -> types.stream().allMatch(type -> type.in(families));
    if (types.size() > 1 && all.test(new Family[] {Family.MOMENT})) {
      return terms.stream().map(term -> typing.cast(term, Primitive.TIMESTAMP64)).toList();
    }
    boolean allowed =
        Stream.of(
                new Family[] {Family.INTEGER, Family.FLOATING},
                new Family[] {Family.INTEGER, Family.DECIMAL},
                new Family[] {Family.TEXT},
                new Family[] {Family.MOMENT},
                new Family[] {Family.INTERVAL},
                new Family[] {Family.BOOL},
                new Family[] {Family.IDENTIFIER},
                new Family[] {Family.DYNUMBER})
            .anyMatch(all);
    if (!allowed) {
      throw new Failure(GENERIC_ERROR, "Uncompatible types in compare: " + types);
    }
    return terms.stream()
        .map(term ->
            term.type() == NULL && !types.isEmpty() ? typing.cast(term, types.getFirst()) : term)
        .toList();
  }

  private static List<Term> items(Term collection) {
    if (collection instanceof Term.Constant(YqlType type, List<?> values, _)) {
      return IntStream.range(0, values.size())
          .<Term>mapToObj(i -> new Term.Constant(itemType(type, i), values.get(i), false))
          .toList();
    }
    return switch (collection) {
      case Term.Tuple(List<Term> items) -> items;
      case Term.Selection selection -> selection.onlyColumn();
      case Term.Constant _, Term.Computed _ ->
          throw Typing.mismatch("IN does not apply", List.of(collection));
    };
  }

  private static YqlType itemType(YqlType collection, int position) {
    return collection.required() instanceof YqlType.Tuple(List<YqlType> elements)
        ? elements.get(position)
        : ((YqlType.ListOf) collection.required()).item();
  }

  private static Term bool(List<Term> operands, String sql) {
    return new Term.Computed(
        Primitive.BOOL.optionalIf(Typing.anyNullable(operands)), "(" + sql + ")");
  }
}
