package ptahydb.sandbox.query;

import static ptahydb.sandbox.value.Null.NULL;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.value.Bytes;
import ptahydb.sandbox.value.Family;
import ptahydb.sandbox.value.Literals;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.YqlType;

/** YQL's operators and built-in functions, applied to typed arguments. */
final class Functions {
  static final Set<String> AGGREGATES =
      Set.of("COUNT", "COUNT DISTINCT", "SUM", "AVG", "MIN", "MAX");

  private final H2 h2;
  private final Typing typing;
  private final Predicates predicates;
  private final Arithmetic arithmetic;
  private final Release release;
  private final Instant now;

  Functions(H2 h2, Typing typing, Release release, Instant now) {
    this.h2 = h2;
    this.typing = typing;
    this.predicates = new Predicates(typing, h2);
    this.arithmetic = new Arithmetic(typing, h2);
    this.release = release;
    this.now = now;
  }

  Term in(Term tested, Term collection) {
    return predicates.in(tested, collection);
  }

  Term call(String name, List<Term> given) {
    return switch (name) {
      case "AND", "OR" -> Predicates.connect(name, given);
      case "NOT" -> Predicates.not(given.getFirst());
      case "IS NULL" -> Predicates.isNull(given.getFirst());
      case "=", "<", "<=", ">", ">=", "IS DISTINCT FROM" ->
          predicates.compare(name, given.getFirst(), given.getLast());
      case "LIKE" -> predicates.like(counted(name, given, 2, 3));
      case "+", "-", "*", "/", "%" -> arithmetic.apply(name, given);
      case "NEGATE" ->
          arithmetic.apply(
              "-", List.of(known(Primitive.UINT8, BigDecimal.ZERO), only(name, given)));
      case "||" -> concatenate(given);
      case "??", "COALESCE", "NVL" ->
          counted(name, given, 1, Integer.MAX_VALUE).stream().reduce(this::coalesce).orElseThrow();
      case "IF" -> choose(counted(name, given, 2, 3));
      case "JUST" -> typing.cast(only(name, given), new YqlType.Maybe(given.getFirst().type()));
      case "UNWRAP" -> unwrap(counted(name, given, 1, 2));
      case "ENSURE" -> ensure(counted(name, given, 2, 3));
      case "LENGTH", "LEN" -> length(only(name, given));
      case "ASLIST" -> list(typing.unify(counted(name, given, 1, Integer.MAX_VALUE)));
      case "CURRENTUTCDATE" -> now(Primitive.DATE);
      case "CURRENTUTCDATETIME" -> now(Primitive.DATETIME);
      case "CURRENTUTCTIMESTAMP" -> now(Primitive.TIMESTAMP);
      case "VERSION" -> {
        counted(name, given, 0, 0);
        yield known(Primitive.STRING, release.version());
      }
      case "Knn::ToBinaryStringFloat" -> Knn.bytes(h2, only(name, given));
      default ->
          Knn.compare(h2, name, given)
              .orElseThrow(() -> Failure.unsupported("the function " + name));
    };
  }

  /** Over no rows an aggregate is NULL, which only a GROUP BY rules out. */
  Term aggregate(String name, List<Term> given, boolean grouped) {
    if (name.equals("COUNT") && given.isEmpty()) {
      return new Term.Computed(Primitive.UINT64, "COUNT(*)");
    }
    Term value = only(name, given);
    if (name.startsWith("COUNT")) {
      return new Term.Computed(
          Primitive.UINT64, name.replace("COUNT", "COUNT(") + " " + value.sql() + ")");
    }
    if (name.equals("SUM")) {
      Typing.require(name, given, Family.INTEGER, Family.FLOATING, Family.DECIMAL);
      YqlType total = sumType(value.type().required());
      Term sum =
          new Term.Computed(
              total.optionalIf(!grouped || value.type().nullable()), "SUM(" + value.sql() + ")");
      return h2.apply(sum.type(), List.of(sum), values -> Arithmetic.fit(total, values.getFirst()));
    }
    if (name.equals("AVG")) {
      Typing.require(name, given, Family.INTEGER, Family.FLOATING);
      value = typing.cast(value, Primitive.DOUBLE);
    }
    return new Term.Computed(value.type().optionalIf(!grouped), name + "(" + value.sql() + ")");
  }

  private static YqlType sumType(YqlType type) {
    return switch (type) {
      case Primitive.UINT8, Primitive.UINT16, Primitive.UINT32 -> Primitive.UINT64;
      case Primitive.INT8, Primitive.INT16, Primitive.INT32 -> Primitive.INT64;
      case YqlType.Decimal decimal -> new YqlType.Decimal(35, decimal.scale());
      default -> type;
    };
  }

  private Term concatenate(List<Term> parts) {
    Typing.require("||", parts, Family.TEXT);
    List<Term> same = typing.unify(parts);
    return h2.apply(
        same.getFirst().type(),
        same,
        values -> values.contains(NULL) ? NULL : (String) values.getFirst() + values.getLast());
  }

  private Term coalesce(Term value, Term fallback) {
    if (!value.type().nullable() || value.type() == NULL) {
      return value.type() == NULL ? fallback : value;
    }
    boolean nullable = fallback.type().nullable();
    List<Term> both =
        typing
            .assign(fallback, value.type())
            .map(assigned -> List.of(value, assigned))
            .orElseGet(() -> typing.unify(List.of(value, fallback)));
    return new Term.Computed(
        both.getFirst().type().required().optionalIf(nullable), "COALESCE(" + H2.sql(both) + ")");
  }

  private Term choose(List<Term> given) {
    List<Term> results =
        typing.unify(
            List.of(given.get(1), given.size() == 3 ? given.getLast() : known(NULL, NULL)));
    return new Term.Computed(
        results.getFirst().type(),
        "CASE WHEN %s THEN %s ELSE %s END"
            .formatted(
                Predicates.condition(given.getFirst()),
                results.getFirst().sql(),
                results.getLast().sql()));
  }

  private Term unwrap(List<Term> given) {
    return h2.apply(
        given.getFirst().type().required(),
        given,
        values -> checked(values, values.getFirst() != NULL, 1, "Failed to unwrap empty optional"));
  }

  private Term ensure(List<Term> given) {
    Typing.require("Ensure", given.subList(1, 2), Family.BOOL);
    return h2.apply(
        given.getFirst().type(),
        given,
        values -> checked(values, values.get(1).equals(true), 2, "Condition violated"));
  }

  private static Object checked(List<Object> values, boolean holds, int messageAt, String problem) {
    if (!holds) {
      String detail =
          values.size() > messageAt && values.getLast() instanceof String text
              ? ": " + Bytes.toText(text)
              : "";
      throw new Failure(PRECONDITION_FAILED, problem + detail);
    }
    return values.getFirst();
  }

  private static Term length(Term text) {
    Typing.require("LENGTH", List.of(text), Family.TEXT);
    return new Term.Computed(
        Primitive.UINT32.optionalIf(text.type().nullable()), "CHAR_LENGTH(" + text.sql() + ")");
  }

  private Term list(List<Term> items) {
    return known(
        new YqlType.ListOf(items.getFirst().type()), items.stream().map(h2::value).toList());
  }

  private Term now(Primitive type) {
    return known(type, Literals.count(type, now));
  }

  private static Term known(YqlType type, Object value) {
    return new Term.Constant(type, value, false);
  }

  private static Term only(String name, List<Term> given) {
    return counted(name, given, 1, 1).getFirst();
  }

  private static List<Term> counted(String name, List<Term> given, int least, int most) {
    Failure.refuseIf(
        given.size() < least || given.size() > most,
        GENERIC_ERROR,
        name + " does not take " + given.size() + " arguments");
    return given;
  }
}
