package ptahydb.sandbox.yql;

import static ptahydb.sandbox.value.Null.NULL;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ptahydb.sandbox.value.Bytes;
import ptahydb.sandbox.value.Literals;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.YqlType;
import ptahydb.sandbox.yql.Token.Sort;
import tech.ydb.proto.YdbIssueMessage.IssueMessage.Position;

/** Reads expressions, restating BETWEEN, CASE and the negated forms with simpler operators. */
final class ExpressionParser {
  /** The binary operators that bind tighter than equality, loosest first. */
  private static final List<String[]> TIGHT_OPERATORS =
      List.of(
          new String[] {"<=", ">=", "<", ">"},
          new String[] {"??"},
          new String[] {"+", "-"},
          new String[] {"*", "/", "%"},
          new String[] {"||"});

  private static final Set<String> NEVER_COLUMNS =
      Set.of("SELECT", "FROM", "WHERE", "DISTINCT", "AS", "WHEN", "THEN", "ELSE", "AND", "OR");

  private static final Map<String, Primitive> INTEGER_SUFFIXES =
      Map.of(
          "t",
          Primitive.INT8,
          "ut",
          Primitive.UINT8,
          "s",
          Primitive.INT16,
          "us",
          Primitive.UINT16,
          "u",
          Primitive.UINT32,
          "l",
          Primitive.INT64,
          "ul",
          Primitive.UINT64);

  private static final Map<String, Primitive> STRING_SUFFIXES =
      Map.of(
          "",
          Primitive.STRING,
          "s",
          Primitive.STRING,
          "u",
          Primitive.UTF8,
          "j",
          Primitive.JSON,
          "y",
          Primitive.YSON);

  private final Tokens in;
  private final TypeParser types;
  private final Supplier<Select> subquery;

  ExpressionParser(Tokens in, Supplier<Select> subquery) {
    this.in = in;
    this.types = new TypeParser(in);
    this.subquery = subquery;
  }

  Expr expression() {
    return chain(() -> chain(this::equality, "AND"), "OR");
  }

  private Expr chain(Supplier<Expr> operand, String... operators) {
    Expr left = operand.get();
    for (var found = in.acceptAny(operators); found.isPresent(); found = in.acceptAny(operators)) {
      left = call(found.get(), left, operand.get());
    }
    return left;
  }

  private Expr equality() {
    Expr left = binary(0);
    if (in.accept("IS")) {
      boolean negated = in.accept("NOT");
      return negatedIf(
          negated,
          in.accept("NULL")
              ? call("IS NULL", left)
              : call("IS DISTINCT FROM", left, in.then("DISTINCT FROM", () -> binary(0))));
    }
    boolean negated =
        Stream.of("NOT IN", "NOT LIKE", "NOT BETWEEN").anyMatch(in::at) && in.accept("NOT");
    String operator = in.acceptAny("=", "==", "!=", "<>", "IN", "LIKE", "BETWEEN").orElse("");
    Expr test =
        switch (operator) {
          case "=", "==" -> call("=", left, binary(0));
          case "!=", "<>" -> call("NOT", call("=", left, binary(0)));
          case "IN" -> call("IN", left, candidates());
          case "LIKE" -> like(left, binary(0));
          case "BETWEEN" ->
              call(
                  "AND",
                  call(">=", left, binary(0)),
                  call("<=", left, in.then("AND", () -> binary(0))));
          default -> left;
        };
    return negatedIf(negated, test);
  }

  private Expr like(Expr text, Expr pattern) {
    return in.accept("ESCAPE") ? call("LIKE", text, pattern, unary()) : call("LIKE", text, pattern);
  }

  private Expr candidates() {
    return in.at("(") && !in.at("( SELECT")
        ? new Expr.Tuple(in.peek().at(), in.parenthesized(this::expression))
        : unary();
  }

  private Expr binary(int level) {
    return level == TIGHT_OPERATORS.size()
        ? unary()
        : chain(() -> binary(level + 1), TIGHT_OPERATORS.get(level));
  }

  /** Unlike standard SQL's, YQL's NOT binds as tightly as a sign does. */
  private Expr unary() {
    if (in.accept("NOT")) {
      return call("NOT", unary());
    }
    if (in.accept("-")) {
      return in.peek().sort() == Sort.NUMBER ? number(in.next(), "-") : call("NEGATE", unary());
    }
    in.accept("+");
    return primary();
  }

  private Expr primary() {
    Position at = in.peek().at();
    return switch (in.peek().sort()) {
      case NUMBER -> number(in.next(), "");
      case STRING -> literal(in.peek(), suffixed(in.peek(), STRING_SUFFIXES), in.next().text());
      case VARIABLE -> new Expr.Variable(at, in.next().text());
      case QUOTED_NAME -> column(at);
      case WORD -> word(at);
      case SYMBOL, END -> {
        if (in.at("( SELECT")) {
          yield parenthesizedSelect(at);
        }
        if (in.accept("[")) {
          yield new Expr.Call(at, "ASLIST", in.until("]", this::expression));
        }
        if (!in.at("(")) {
          throw in.unexpected("an expression");
        }
        List<Expr> items = in.parenthesized(this::expression);
        yield items.size() == 1 ? items.getFirst() : new Expr.Tuple(at, items);
      }
    };
  }

  Expr parenthesizedSelect(Position at) {
    return closed(new Expr.Subquery(at, in.then("(", subquery)));
  }

  private Expr word(Position at) {
    if (in.accept("NULL")) {
      return new Expr.Literal(at, NULL, NULL);
    }
    if (in.at("TRUE") || in.at("FALSE")) {
      return new Expr.Literal(at, Primitive.BOOL, in.next().is("TRUE"));
    }
    if (in.accept("CASE")) {
      return branches(in.at("WHEN") ? Optional.empty() : Optional.of(expression()));
    }
    if (NEVER_COLUMNS.contains(in.peek().text().toUpperCase(Locale.ROOT))) {
      throw in.unexpected("an expression");
    }
    if (in.peek(1).is(":") && in.peek(2).is(":")) {
      // Unlike a built-in function's, the name of a library's is case-sensitive.
      String udf = in.next().text() + "::" + in.then(": :", in::name);
      in.expect("(");
      return new Expr.Call(at, udf, in.until(")", this::expression));
    }
    return in.peek(1).is("(") ? function(at) : column(at);
  }

  private Expr function(Position at) {
    String name = in.next().text().toUpperCase(Locale.ROOT);
    if (name.equals("EXISTS")) {
      return call(name, parenthesizedSelect(at));
    }
    in.expect("(");
    Optional<Primitive> type = Primitive.named(name);
    if (type.isPresent() || name.equals("DECIMAL")) {
      Token text = in.next(Sort.STRING, "a string literal");
      return type.isPresent()
          ? closed(literal(text, type.get(), text.text()))
          : literal(text, in.then(",", types::decimalParameters), text.text());
    }
    if (name.equals("CAST")) {
      return closed(new Expr.Cast(at, expression(), in.then("AS", types::type)));
    }
    if (name.equals("NOTHING")) {
      return closed(new Expr.Literal(at, types.type().optional(), NULL));
    }
    if (name.equals("COUNT") && in.accept("* )")) {
      return new Expr.Call(at, name, List.of());
    }
    String distinct = name.equals("COUNT") && in.accept("DISTINCT") ? " DISTINCT" : "";
    return new Expr.Call(at, name + distinct, in.until(")", this::expression));
  }

  private Expr branches(Optional<Expr> subject) {
    Expr when = in.then("WHEN", this::expression);
    Expr test = subject.map(value -> call("=", value, when)).orElse(when);
    Expr result = in.then("THEN", this::expression);
    if (in.at("WHEN")) {
      return call("IF", test, result, branches(subject));
    }
    Expr otherwise = in.then("ELSE", this::expression);
    in.expect("END");
    return call("IF", test, result, otherwise);
  }

  private Expr column(Position at) {
    String first = in.name();
    return in.accept(".") ? new Expr.Name(at, first, in.name()) : new Expr.Name(at, "", first);
  }

  private static Expr number(Token token, String sign) {
    String text = token.text();
    boolean hexadecimal = text.matches("0[xX].*");
    if (!hexadecimal && !text.matches("\\d+")) {
      var floating = Map.of("", Primitive.DOUBLE, "f", Primitive.FLOAT);
      return literal(token, suffixed(token, floating), sign + text);
    }
    String digits = sign + (hexadecimal ? new BigInteger(text.substring(2), 16) : text);
    Primitive type =
        token.suffix().isEmpty()
            ? Stream.of(Primitive.INT32, Primitive.INT64)
                .filter(narrow -> narrow.holds(new BigDecimal(digits)))
                .findFirst()
                .orElse(Primitive.UINT64)
            : suffixed(token, INTEGER_SUFFIXES);
    return literal(token, type, digits);
  }

  private static Primitive suffixed(Token token, Map<String, Primitive> types) {
    Primitive type = types.get(token.suffix());
    if (type == null) {
      throw token.error("Unknown literal suffix '" + token.suffix() + "'");
    }
    return type;
  }

  private static Expr literal(Token token, YqlType type, String text) {
    Object value = Literals.parse(type, text);
    if (value == NULL) {
      throw token.error("Invalid value \"" + Bytes.toText(text) + "\" for type " + type);
    }
    return new Expr.Literal(token.at(), type, value);
  }

  private Expr closed(Expr inside) {
    in.expect(")");
    return inside;
  }

  private static Expr negatedIf(boolean negated, Expr test) {
    return negated ? call("NOT", test) : test;
  }

  private static Expr call(String function, Expr... arguments) {
    return new Expr.Call(arguments[0].at(), function, List.of(arguments));
  }
}
