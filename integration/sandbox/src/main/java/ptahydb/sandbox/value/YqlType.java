package ptahydb.sandbox.value;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.SequencedMap;
import ptahydb.sandbox.core.Failure;

/**
 * The type of a YQL value.
 *
 * <p>A value is a Boolean, a BigDecimal (integers, decimals, and dates and times in their own
 * units), a Double, a String with one char for each byte (so that Java and H2 order it as YDB
 * does), a List (a list, a tuple or a struct) or {@link Null}.
 */
public sealed interface YqlType
    permits Primitive,
        Null,
        YqlType.Decimal,
        YqlType.Maybe,
        YqlType.ListOf,
        YqlType.Struct,
        YqlType.Tuple {

  /** Returns the type without its optional wrapper. */
  default YqlType required() {
    return this instanceof Maybe(YqlType item) ? item : this;
  }

  default boolean nullable() {
    return this instanceof Maybe || this instanceof Null;
  }

  default YqlType optional() {
    return nullable() ? this : new Maybe(this);
  }

  default YqlType optionalIf(boolean optional) {
    return optional ? optional() : this;
  }

  /** Tells whether this type, optional or not, is of one of the families. */
  default boolean in(Family... families) {
    return switch (required()) {
      case Primitive primitive -> List.of(families).contains(primitive.family());
      case Decimal _ -> List.of(families).contains(Family.DECIMAL);
      default -> false;
    };
  }

  /** A decimal number of fixed scale. */
  record Decimal(int precision, int scale) implements YqlType {
    public Decimal {
      Failure.refuseIf(
          precision < 1 || precision > 35 || scale < 0 || scale > precision,
          BAD_REQUEST,
          "Invalid decimal parameters: precision " + precision + ", scale " + scale);
    }

    /** Rounds to the scale. YDB stores infinity for what is then too large. */
    public BigDecimal fit(BigDecimal number) {
      BigDecimal rounded = number.setScale(scale, RoundingMode.HALF_EVEN);
      if (rounded.precision() > precision) {
        throw Failure.unsupported("a number outside " + this);
      }
      return rounded;
    }

    @Override
    public String toString() {
      return "Decimal(" + precision + "," + scale + ")";
    }
  }

  /** YQL's Optional. */
  record Maybe(YqlType item) implements YqlType {
    public Maybe {
      if (item.nullable()) {
        throw Failure.unsupported("nested optional types");
      }
    }

    @Override
    public String toString() {
      return item + "?";
    }
  }

  /** A list. */
  record ListOf(YqlType item) implements YqlType {
    @Override
    public String toString() {
      return "List<" + item + ">";
    }
  }

  /** A struct. Its members keep the order they travel in, which equality ignores. */
  record Struct(SequencedMap<String, YqlType> members) implements YqlType {
    @Override
    public String toString() {
      return "Struct" + members;
    }
  }

  /** A tuple. */
  record Tuple(List<YqlType> elements) implements YqlType {
    @Override
    public String toString() {
      return "Tuple" + elements;
    }
  }
}
