package ptahydb.sandbox.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import tech.ydb.proto.ValueProtos.Value.ValueCase;

/** The scalar types a table can store. Numbers come in YQL's order of implicit widening. */
public enum Primitive implements YqlType {
  UINT8("Uint8", Family.INTEGER, ValueCase.UINT32_VALUE, 0, 255),
  INT8("Int8", Family.INTEGER, ValueCase.INT32_VALUE, Byte.MIN_VALUE, Byte.MAX_VALUE),
  UINT16("Uint16", Family.INTEGER, ValueCase.UINT32_VALUE, 0, 65_535),
  INT16("Int16", Family.INTEGER, ValueCase.INT32_VALUE, Short.MIN_VALUE, Short.MAX_VALUE),
  UINT32("Uint32", Family.INTEGER, ValueCase.UINT32_VALUE, 0, 0xFFFF_FFFFL),
  INT32("Int32", Family.INTEGER, ValueCase.INT32_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE),
  UINT64("Uint64", Family.INTEGER, ValueCase.UINT64_VALUE, 0, 0xFFFF_FFFF_FFFF_FFFFL),
  INT64("Int64", Family.INTEGER, ValueCase.INT64_VALUE, Long.MIN_VALUE, Long.MAX_VALUE),
  FLOAT("Float", Family.FLOATING, ValueCase.FLOAT_VALUE),
  DOUBLE("Double", Family.FLOATING, ValueCase.DOUBLE_VALUE),
  BOOL("Bool", Family.BOOL, ValueCase.BOOL_VALUE),
  DYNUMBER("DyNumber", Family.DYNUMBER, ValueCase.TEXT_VALUE),
  STRING("String", Family.TEXT, ValueCase.BYTES_VALUE),
  UTF8("Utf8", Family.TEXT, ValueCase.TEXT_VALUE),
  YSON("Yson", Family.DOCUMENT, ValueCase.BYTES_VALUE),
  JSON("Json", Family.DOCUMENT, ValueCase.TEXT_VALUE),
  JSON_DOCUMENT("JsonDocument", Family.DOCUMENT, ValueCase.TEXT_VALUE),
  UUID("Uuid", Family.IDENTIFIER, ValueCase.LOW_128),
  DATE("Date", Family.MOMENT, ValueCase.UINT32_VALUE, 0, 49_672),
  DATETIME("Datetime", Family.MOMENT, ValueCase.UINT32_VALUE, 0, 4_291_747_199L),
  TIMESTAMP("Timestamp", Family.MOMENT, ValueCase.UINT64_VALUE, 0, 4_291_747_199_999_999L),
  DATE32("Date32", Family.MOMENT, ValueCase.INT32_VALUE, -53_375_809, 53_375_807),
  DATETIME64(
      "Datetime64", Family.MOMENT, ValueCase.INT64_VALUE, -4_611_669_897_600L, 4_611_669_811_199L),
  TIMESTAMP64(
      "Timestamp64",
      Family.MOMENT,
      ValueCase.INT64_VALUE,
      -4_611_669_897_600_000_000L,
      4_611_669_811_199_999_999L),
  INTERVAL(
      "Interval",
      Family.INTERVAL,
      ValueCase.INT64_VALUE,
      -4_291_747_199_999_999L,
      4_291_747_199_999_999L),
  INTERVAL64(
      "Interval64",
      Family.INTERVAL,
      ValueCase.INT64_VALUE,
      -9_223_339_708_799_999_999L,
      9_223_339_708_799_999_999L);

  private final String yqlName;
  private final Family family;
  private final ValueCase carrier;
  private final BigDecimal min;
  private final BigDecimal max;

  Primitive(String yqlName, Family family, ValueCase carrier) {
    this(yqlName, family, carrier, 0, 0);
  }

  Primitive(String yqlName, Family family, ValueCase carrier, long min, long unsignedMax) {
    this.yqlName = yqlName;
    this.family = family;
    this.carrier = carrier;
    this.min = BigDecimal.valueOf(min);
    this.max = new BigDecimal(Long.toUnsignedString(unsignedMax));
  }

  /** Finds a type by its name in any case, or by one of YQL's aliases. */
  public static Optional<Primitive> named(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "text" -> Optional.of(UTF8);
      case "bytes", "varchar" -> Optional.of(STRING);
      case "tinyint" -> Optional.of(INT8);
      case "smallint" -> Optional.of(INT16);
      case "int", "integer" -> Optional.of(INT32);
      case "bigint" -> Optional.of(INT64);
      default -> Stream.of(values()).filter(type -> type.yqlName.equalsIgnoreCase(name)).findAny();
    };
  }

  Family family() {
    return family;
  }

  ValueCase carrier() {
    return carrier;
  }

  public BigDecimal max() {
    return max;
  }

  /** Tells whether the type is held as a whole number in a range. */
  boolean counted() {
    return in(Family.INTEGER, Family.MOMENT, Family.INTERVAL);
  }

  public boolean holds(BigDecimal number) {
    return number.compareTo(min) >= 0 && number.compareTo(max) <= 0;
  }

  /** Tells whether every value of the other type, in this type's unit, is in this one's range. */
  boolean spans(Primitive other) {
    return holds(rescaled(other, other.min)) && holds(rescaled(other, other.max));
  }

  /** Keeps the low bits, as YQL's integer arithmetic and implicit conversions do. */
  public BigDecimal wrap(BigDecimal number) {
    BigInteger size = max.subtract(min).toBigInteger().add(BigInteger.ONE);
    return new BigDecimal(number.subtract(min).toBigInteger().mod(size)).add(min);
  }

  /** Restates a moment of another type in this type's unit; other numbers stay as they are. */
  public BigDecimal rescaled(Primitive from, BigDecimal count) {
    return from.in(Family.MOMENT) && in(Family.MOMENT)
        ? count.multiply(from.microsPerUnit()).divide(microsPerUnit(), 0, RoundingMode.FLOOR)
        : count;
  }

  BigDecimal microsPerUnit() {
    return BigDecimal.valueOf(
        switch (this) {
          case DATE, DATE32 -> 86_400_000_000L;
          case DATETIME, DATETIME64 -> 1_000_000L;
          default -> 1L;
        });
  }

  /** Tells whether this is one of the date and time types behind EnableTableDatetime64. */
  public boolean wide() {
    return this == DATE32 || this == DATETIME64 || this == TIMESTAMP64 || this == INTERVAL64;
  }

  @Override
  public String toString() {
    return yqlName;
  }
}
