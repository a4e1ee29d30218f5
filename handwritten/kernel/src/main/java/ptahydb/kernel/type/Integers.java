package ptahydb.kernel.type;

import static ptahydb.kernel.Reason.term;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Optional;
import ptahydb.kernel.Reason;
import ptahydb.kernel.type.ColumnType.Kind;

/** The values of the integer types. */
enum Integers implements Codec {
  INT8(8, IntegerField.INT32, "t"),
  INT16(16, IntegerField.INT32, "s"),
  INT32(32, IntegerField.INT32, ""),
  INT64(64, IntegerField.INT64, "l"),
  UINT8(8, IntegerField.UINT32, "ut"),
  UINT16(16, IntegerField.UINT32, "us"),
  UINT32(32, IntegerField.UINT32, "u"),
  UINT64(64, IntegerField.UINT64, "ul");

  private final IntegerField field;
  private final String suffix;
  private final BigInteger min;
  private final BigInteger max;

  Integers(int bits, IntegerField field, String suffix) {
    this.field = field;
    this.suffix = suffix;
    BigInteger bound = BigInteger.ONE.shiftLeft(field.signed() ? bits - 1 : bits);
    this.min = field.signed() ? bound.negate() : BigInteger.ZERO;
    this.max = bound.subtract(BigInteger.ONE);
  }

  Kind kind() {
    return Kind.valueOf(name());
  }

  /** The letters after a YQL literal of this type. */
  String suffix() {
    return suffix;
  }

  @Override
  public Optional<Stored> parse(String text) {
    return (field.signed() ? NumberSyntax.SIGNED : NumberSyntax.UNSIGNED)
        .read(text)
        .map(BigDecimal::toBigInteger)
        .filter(value -> value.compareTo(min) >= 0 && value.compareTo(max) <= 0)
        .map(value -> field.store(value.longValue()));
  }

  @Override
  public Optional<String> format(Stored stored) {
    return field.load(stored).map(v -> field.signed() ? v.toString() : Long.toUnsignedString(v));
  }

  @Override
  public Reason takes() {
    return Reason.of("a whole number from %s to %s", term(min.toString()), term(max.toString()));
  }
}
