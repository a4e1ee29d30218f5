package ptahydb.sandbox.query;

import static ptahydb.sandbox.value.Null.NULL;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.Wire;
import ptahydb.sandbox.value.YqlType;
import ptahydb.sandbox.yql.Expr;
import ptahydb.sandbox.yql.Select;
import tech.ydb.proto.ValueProtos.TypedValue;

/** Types the expressions of one query, and keeps its parameters and named expressions. */
final class Expressions {
  private final H2 h2;
  private final Typing typing;
  private final Functions functions;
  private final Function<Select, Term.Selection> subqueries;
  private final Map<String, TypedValue> parameters;
  private final Map<String, Term> variables = new HashMap<>();

  Expressions(
      H2 h2,
      Typing typing,
      Functions functions,
      Map<String, TypedValue> parameters,
      Function<Select, Term.Selection> subqueries) {
    this.h2 = h2;
    this.typing = typing;
    this.functions = functions;
    this.parameters = parameters;
    this.subqueries = subqueries;
  }

  void declare(String name, YqlType type) {
    TypedValue given = parameters.get(name);
    if (given == null) {
      Failure.refuseIf(!type.nullable(), BAD_REQUEST, "Missing value for parameter: " + name);
      variables.put(name, new Term.Constant(type, NULL, false));
    } else {
      YqlType actual = Wire.type(given.getType());
      Failure.refuseIf(
          !actual.equals(type),
          BAD_REQUEST,
          "Parameter %s type mismatch, expected: %s, actual: %s".formatted(name, type, actual));
    }
  }

  void define(String name, Expr value) {
    variables.put(name, collection(value, Scope.EMPTY));
  }

  /** Types an expression that stands for one value. */
  Term term(Expr expr, Scope scope) {
    Term term = collection(expr, scope);
    return term instanceof Term.Selection selection ? selection.scalar() : term;
  }

  /** Evaluates an expression that reads no column, if it can be assigned to the type. */
  Optional<Object> value(Expr expr, YqlType type) {
    return typing.assign(term(expr, Scope.EMPTY), type).map(h2::value);
  }

  /** Types an expression in a place where a subquery stands for all its rows. */
  Term collection(Expr expr, Scope scope) {
    try {
      return switch (expr) {
        case Expr.Literal literal ->
            new Term.Constant(literal.type(), literal.value(), literal.value() != NULL);
        case Expr.Name name -> scope.resolve(name).term();
        case Expr.Variable variable -> variable(variable.name());
        case Expr.Cast cast -> typing.cast(term(cast.operand(), scope), cast.target());
        case Expr.Tuple tuple -> new Term.Tuple(terms(tuple.items(), scope));
        case Expr.Subquery subquery -> subqueries.apply(subquery.select());
        case Expr.Call call -> call(call.function(), call.arguments(), scope);
      };
    } catch (Failure failure) {
      throw failure.at(expr.at());
    }
  }

  static boolean aggregates(Expr expr) {
    return switch (expr) {
      case Expr.Call call ->
          Functions.AGGREGATES.contains(call.function())
              || call.arguments().stream().anyMatch(Expressions::aggregates);
      case Expr.Cast cast -> aggregates(cast.operand());
      case Expr.Tuple tuple -> tuple.items().stream().anyMatch(Expressions::aggregates);
      case Expr.Literal _, Expr.Name _, Expr.Variable _, Expr.Subquery _ -> false;
    };
  }

  private Term call(String function, List<Expr> arguments, Scope scope) {
    if (Functions.AGGREGATES.contains(function)) {
      Scope rows =
          scope
              .rows()
              .orElseThrow(
                  () -> new Failure(GENERIC_ERROR, "Aggregation is not allowed in this context"));
      return functions.aggregate(function, terms(arguments, rows), !scope.columns().isEmpty());
    }
    return switch (function) {
      case "IN" ->
          functions.in(term(arguments.getFirst(), scope), collection(arguments.getLast(), scope));
      // A list is always known, so its items can name no column.
      case "ASLIST" -> functions.call(function, terms(arguments, Scope.EMPTY));
      case "EXISTS" -> {
        var found = (Term.Selection) collection(arguments.getFirst(), scope);
        yield new Term.Constant(Primitive.BOOL, !found.rows().isEmpty(), false);
      }
      default -> functions.call(function, terms(arguments, scope));
    };
  }

  /** A parameter needs no DECLARE: YDB takes its type from the request. */
  private Term variable(String name) {
    return variables.computeIfAbsent(
        name,
        _ -> {
          TypedValue given = parameters.get(name);
          if (given == null) {
            throw new Failure(GENERIC_ERROR, "Unknown name: " + name);
          }
          return new Term.Constant(Wire.type(given.getType()), Wire.decode(given), false);
        });
  }

  private List<Term> terms(List<Expr> exprs, Scope scope) {
    return exprs.stream().map(expr -> term(expr, scope)).toList();
  }
}
