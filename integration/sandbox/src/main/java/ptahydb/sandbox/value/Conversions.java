package ptahydb.sandbox.value;

import static ptahydb.sandbox.value.Null.NULL;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which conversions YQL makes on its own, and which on a CAST. All take non-optional types. */
public final class Conversions {
  private Conversions() {}

  /** Finds the conversion YQL applies to any expression, such as a value written to a column. */
  public static Optional<Conversion> implicit(YqlType from, YqlType to) {
    if (from.equals(to) || from == NULL || keepsBytes(from, to)) {
      return Optional.of(Conversion.IDENTITY);
    }
    if (from instanceof YqlType.Decimal(int digits, int scale)
        && to instanceof YqlType.Decimal(int room, int newScale)) {
      return scale <= newScale && digits - scale <= room - newScale
          ? cast(from, to)
          : Optional.empty();
    }
    if (!(from instanceof Primitive source && to instanceof Primitive target)) {
      return Optional.empty();
    }
    if (source.in(Family.INTEGER) && target.in(Family.INTEGER) && target.compareTo(source) > 0) {
      return Optional.of(
          target.spans(source)
              ? Conversion.IDENTITY
              : Conversion.total(value -> target.wrap((BigDecimal) value)));
    }
    boolean toFloating =
        source.in(Family.INTEGER, Family.FLOATING)
            && target.in(Family.FLOATING)
            && target.compareTo(source) > 0;
    boolean toFinerTime =
        source.in(Family.MOMENT, Family.INTERVAL)
            && target.in(source.family())
            && target.spans(source)
            && target.microsPerUnit().compareTo(source.microsPerUnit()) <= 0;
    return toFloating || toFinerTime ? cast(from, to) : Optional.empty();
  }

  /** Converts a literal to a type its own value fits, giving NULL where YQL does not. */
  public static Object literal(YqlType from, Object value, YqlType to) {
    boolean allowed =
        from.in(Family.INTEGER)
            ? to.in(Family.INTEGER)
            : from.in(Family.TEXT)
                && (to == Primitive.UTF8 || to == Primitive.JSON || to == Primitive.YSON);
    return allowed ? cast(from, to).orElseThrow().apply(value) : NULL;
  }

  public static Optional<Conversion> cast(YqlType from, YqlType to) {
    if (from.equals(to) || from == NULL || keepsBytes(from, to)) {
      return Optional.of(Conversion.IDENTITY);
    }
    if (!isScalar(from) || !isScalar(to)) {
      return Optional.empty();
    }
    if (from.in(Family.TEXT) || (from.in(Family.DOCUMENT) && to.in(Family.DOCUMENT))) {
      return Optional.of(
          new Conversion(value -> Literals.parse(to, (String) value), from.in(Family.TEXT)));
    }
    if (to.in(Family.TEXT)) {
      return Optional.of(Conversion.total(value -> Literals.format(from, value)));
    }
    if (to instanceof YqlType.Decimal decimal) {
      return from.in(Family.INTEGER, Family.DECIMAL)
          ? Optional.of(Conversion.total(value -> decimal.fit((BigDecimal) value)))
          : Optional.empty();
    }
    return Optional.ofNullable(numeric(from, (Primitive) to));
  }

  private static @Nullable Conversion numeric(YqlType from, Primitive to) {
    if (to.in(Family.FLOATING) && from.in(Family.INTEGER, Family.FLOATING, Family.DECIMAL)) {
      return Conversion.total(value -> rounded(to, ((Number) value).doubleValue()));
    }
    if (to == Primitive.BOOL && from.in(Family.INTEGER)) {
      return Conversion.total(value -> ((BigDecimal) value).signum() != 0);
    }
    if (from == Primitive.BOOL && to.in(Family.INTEGER)) {
      return Conversion.total(value -> (Boolean) value ? BigDecimal.ONE : BigDecimal.ZERO);
    }
    if (from.in(Family.FLOATING, Family.DECIMAL) && to.in(Family.INTEGER)) {
      return new Conversion(value -> truncated((Number) value, to), true);
    }
    if (from instanceof Primitive source
        && source.counted()
        && to.counted()
        && (to.in(source.family(), Family.INTEGER) || source.in(Family.INTEGER))) {
      return new Conversion(
          value -> Literals.inRange(to, to.rescaled(source, (BigDecimal) value)),
          !to.spans(source));
    }
    return null;
  }

  /** Rounds to the precision of Float or Double. */
  public static Double rounded(Primitive type, double number) {
    return type == Primitive.FLOAT ? (double) (float) number : number;
  }

  private static Object truncated(Number number, Primitive to) {
    return Double.isFinite(number.doubleValue())
        ? Literals.inRange(to, new BigDecimal(number.toString()).setScale(0, RoundingMode.DOWN))
        : NULL;
  }

  private static boolean keepsBytes(YqlType from, YqlType to) {
    return to == Primitive.STRING
        ? from == Primitive.UTF8 || from == Primitive.JSON || from == Primitive.YSON
        : to == Primitive.UTF8 && from == Primitive.JSON;
  }

  private static boolean isScalar(YqlType type) {
    return type.in(Family.values());
  }
}
