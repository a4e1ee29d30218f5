package ptahydb.sandbox.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static ptahydb.sandbox.value.Null.NULL;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ptahydb.sandbox.core.Failure;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** The text of scalar values, as typed literals and CAST read and write it. */
public final class Literals {
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern INTERVAL_TEXT = Pattern.compile("(-?)P(?:(\\d+)W)?([\\dDTHMS.]*)");

  /** YDB keeps the first three groups of a UUID with their bytes reversed. */
  private static final int[] UUID_BYTE_ORDER = {
    3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15
  };

  private Literals() {}

  /** Reads a value of the type, giving NULL for text that is not one. */
  public static Object parse(YqlType type, String text) {
    try {
      return type instanceof YqlType.Decimal decimal
          ? decimal.fit(new BigDecimal(text))
          : primitive((Primitive) type, text);
    } catch (IllegalArgumentException
        | ArithmeticException
        | DateTimeException
        | JacksonException _) {
      return NULL;
    }
  }

  private static Object primitive(Primitive type, String text) {
    return switch (type.family()) {
      case BOOL -> text.matches("(?i)true|false") ? Boolean.valueOf(text) : NULL;
      case INTEGER -> inRange(type, new BigDecimal(new BigInteger(text)));
      case FLOATING -> Conversions.rounded(type, floating(text));
      case DECIMAL, DYNUMBER -> new BigDecimal(text).stripTrailingZeros();
      case TEXT -> type == Primitive.STRING || Bytes.raw(text).isValidUtf8() ? text : NULL;
      case DOCUMENT -> type == Primitive.YSON ? text : Json.checked(type, text);
      case IDENTIFIER ->
          UUID_TEXT.matcher(text).matches()
              ? new String(reordered(HexFormat.of().parseHex(text.replace("-", ""))), ISO_8859_1)
              : NULL;
      case MOMENT -> inRange(type, moment(type, text));
      case INTERVAL -> inRange(type, interval(text));
    };
  }

  /** Writes a value as CAST to String does. */
  static String format(YqlType type, Object value) {
    if (type.in(Family.INTERVAL)) {
      throw Failure.unsupported("the text of a value of type " + type);
    }
    return switch (value) {
      case Double number -> shortest(type, number);
      case BigDecimal count when type.in(Family.MOMENT) ->
          withYear(moment((Primitive) type, count), year -> year > 0 ? year : year - 1, "");
      case BigDecimal number when type == Primitive.DYNUMBER -> dyNumber(number);
      case BigDecimal number -> number.stripTrailingZeros().toPlainString();
      case String bytes when type == Primitive.UUID -> {
        ByteBuffer halves = ByteBuffer.wrap(reordered(bytes.getBytes(ISO_8859_1)));
        yield new UUID(halves.getLong(), halves.getLong()).toString();
      }
      default -> value.toString();
    };
  }

  /**
   * YDB writes the fewest digits that read back as the number, with an exponent only far from 1.
   */
  private static String shortest(YqlType type, double number) {
    if (!Double.isFinite(number)) {
      return Double.isNaN(number) ? "nan" : number > 0 ? "inf" : "-inf";
    }
    BigDecimal digits =
        new BigDecimal(
                type == Primitive.FLOAT ? Float.toString((float) number) : Double.toString(number))
            .stripTrailingZeros();
    int exponent = digits.precision() - digits.scale() - 1;
    return exponent >= -6 && exponent < 21
        ? digits.toPlainString()
        : digits.toString().toLowerCase(Locale.ROOT);
  }

  static Object inRange(Primitive type, BigDecimal count) {
    return type.holds(count) ? count : NULL;
  }

  /** Counts an instant in the unit of a date or time type, dropping what is finer. */
  public static BigDecimal count(Primitive type, Instant instant) {
    BigDecimal micros = micros(instant.getEpochSecond(), instant.getNano());
    return micros.divide(type.microsPerUnit(), 0, RoundingMode.FLOOR);
  }

  private static double floating(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "nan" -> Double.NaN;
      case "inf", "+inf" -> Double.POSITIVE_INFINITY;
      case "-inf" -> Double.NEGATIVE_INFINITY;
      default -> Math.copySign(new BigDecimal(text).doubleValue(), text.startsWith("-") ? -1 : 1);
    };
  }

  private static BigDecimal moment(Primitive type, String written) {
    String text = withYear(written, year -> year < 0 ? year + 1 : year, "+");
    if (isDay(type)) {
      return BigDecimal.valueOf(LocalDate.parse(text).toEpochDay());
    }
    Instant instant = Instant.parse(text);
    return micros(instant.getEpochSecond(), instant.getNano())
        .divide(type.microsPerUnit(), 0, RoundingMode.UNNECESSARY);
  }

  private static String moment(Primitive type, BigDecimal count) {
    if (isDay(type)) {
      return LocalDate.ofEpochDay(count.longValue()).toString();
    }
    long micros = count.multiply(type.microsPerUnit()).longValue();
    String seconds = Instant.ofEpochSecond(Math.floorDiv(micros, 1_000_000)).toString();
    int fraction = Math.floorMod(micros, 1_000_000);
    return fraction == 0
        ? seconds
        : seconds.replace("Z", String.format(Locale.ROOT, ".%06dZ", fraction));
  }

  /** YDB's calendar has no year 0, and writes no plus before a long year. ISO 8601 has both. */
  private static String withYear(String moment, IntUnaryOperator change, String plus) {
    int end = moment.indexOf('-', 1);
    if (end < 4) {
      throw new DateTimeException(moment);
    }
    int year = change.applyAsInt(Integer.parseInt(moment.substring(0, end)));
    String sign = year < 0 ? "-" : year > 9_999 ? plus : "";
    return sign + String.format(Locale.ROOT, "%04d", Math.abs(year)) + moment.substring(end);
  }

  private static boolean isDay(Primitive type) {
    return type == Primitive.DATE || type == Primitive.DATE32;
  }

  private static BigDecimal interval(String text) {
    Matcher parts = INTERVAL_TEXT.matcher(text);
    if (!parts.matches()) {
      throw new DateTimeException(text);
    }
    String weeks = parts.group(2);
    String rest = weeks != null && parts.group(3).isEmpty() ? "0D" : parts.group(3);
    Duration length =
        Duration.parse("P" + rest).plusDays(weeks == null ? 0 : 7 * Long.parseLong(weeks));
    BigDecimal micros =
        micros(length.getSeconds(), length.getNano()).setScale(0, RoundingMode.UNNECESSARY);
    return parts.group(1).isEmpty() ? micros : micros.negate();
  }

  private static BigDecimal micros(long seconds, int nanos) {
    return BigDecimal.valueOf(seconds).movePointRight(6).add(BigDecimal.valueOf(nanos, 3));
  }

  /** YDB prints a DyNumber as a fraction below one and an exponent: 3.14 is .314e1. */
  private static String dyNumber(BigDecimal value) {
    BigDecimal number = value.stripTrailingZeros();
    if (number.signum() == 0) {
      return "0";
    }
    int exponent = number.precision() - number.scale();
    String fraction = (number.signum() < 0 ? "-." : ".") + number.unscaledValue().abs();
    return exponent == 0 ? fraction : fraction + "e" + exponent;
  }

  private static byte[] reordered(byte[] uuid) {
    byte[] result = new byte[UUID_BYTE_ORDER.length];
    for (int i = 0; i < result.length; i++) {
      result[i] = uuid[UUID_BYTE_ORDER[i]];
    }
    return result;
  }

  /** Apart, so that Jackson loads only for a JSON value. */
  private static final class Json {
    private static final JsonMapper MAPPER =
        JsonMapper.builder().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS).build();

    /** Json keeps its text; JsonDocument is stored parsed, so it loses spaces and key order. */
    static String checked(Primitive type, String text) {
      Object document = MAPPER.readValue(text.getBytes(ISO_8859_1), Object.class);
      return type == Primitive.JSON ? text : Bytes.ofText(MAPPER.writeValueAsString(document));
    }
  }
}
