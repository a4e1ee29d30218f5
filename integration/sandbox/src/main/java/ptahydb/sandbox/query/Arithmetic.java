package ptahydb.sandbox.query;

import static ptahydb.sandbox.value.Null.NULL;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.value.Conversions;
import ptahydb.sandbox.value.Family;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.YqlType;

/** YQL's arithmetic, in which integers wrap and a division by zero is NULL. */
final class Arithmetic {
  private final Typing typing;
  private final H2 h2;

  Arithmetic(Typing typing, H2 h2) {
    this.typing = typing;
    this.h2 = h2;
  }

  Term apply(String operator, List<Term> operands) {
    if (operands.getFirst().type().in(Family.MOMENT, Family.INTERVAL)) {
      return shift(operator, operands);
    }
    Typing.require(operator, operands, Family.INTEGER, Family.FLOATING, Family.DECIMAL);
    List<Term> sides = typing.unify(operands);
    YqlType type = sides.getFirst().type();
    boolean divides = operator.equals("/") || operator.equals("%");
    if (divides && type.in(Family.DECIMAL)) {
      throw Failure.unsupported("division of decimals");
    }
    return h2.apply(
        type.optionalIf(divides && type.in(Family.INTEGER)),
        sides,
        values -> values.contains(NULL) ? NULL : compute(operator, type.required(), values));
  }

  /** Brings an exact or a double result into the range and precision of its type. */
  static Object fit(YqlType type, Object result) {
    return switch (result) {
      case Double number -> Conversions.rounded((Primitive) type, number);
      case BigDecimal number when type instanceof YqlType.Decimal decimal -> decimal.fit(number);
      case BigDecimal number -> ((Primitive) type).wrap(number);
      default -> NULL;
    };
  }

  private static Object compute(String operator, YqlType type, List<Object> values) {
    return fit(
        type,
        values.getFirst() instanceof Double left
            ? floating(operator, left, (Double) values.getLast())
            : exact(operator, (BigDecimal) values.getFirst(), (BigDecimal) values.getLast()));
  }

  private static double floating(String operator, double left, double right) {
    return switch (operator) {
      case "+" -> left + right;
      case "-" -> left - right;
      case "*" -> left * right;
      case "/" -> left / right;
      default -> left % right;
    };
  }

  private static Object exact(String operator, BigDecimal left, BigDecimal right) {
    return switch (operator) {
      case "+" -> left.add(right);
      case "-" -> left.subtract(right);
      case "*" -> left.multiply(right);
      case "/" -> right.signum() == 0 ? NULL : left.divide(right, 0, RoundingMode.DOWN);
      default -> right.signum() == 0 ? NULL : left.remainder(right);
    };
  }

  /** Adds an interval to a moment or an interval. A result out of range is NULL. */
  private Term shift(String operator, List<Term> operands) {
    if (!"+-".contains(operator) || operands.getLast().type().required() != Primitive.INTERVAL) {
      throw Failure.unsupported("date and time arithmetic other than adding an Interval");
    }
    YqlType type = operands.getFirst().type().required();
    Primitive micros = type.in(Family.MOMENT) ? Primitive.TIMESTAMP64 : Primitive.INTERVAL64;
    Term shifted =
        h2.apply(
            micros.optional(),
            List.of(typing.cast(operands.getFirst(), micros), operands.getLast()),
            values ->
                values.contains(NULL)
                    ? NULL
                    : exact(
                        operator, (BigDecimal) values.getFirst(), (BigDecimal) values.getLast()));
    return typing.cast(shifted, type);
  }
}
