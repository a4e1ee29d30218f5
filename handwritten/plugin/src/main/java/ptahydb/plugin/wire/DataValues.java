package ptahydb.plugin.wire;

import static ptahydb.kernel.Reason.term;

import com.google.protobuf.ByteString;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.ColumnType.Kind;
import ptahydb.kernel.type.Durations;
import ptahydb.kernel.type.Instants;
import ptahydb.kernel.type.Literal;
import ptahydb.kernel.type.Stored;
import ptahydb.wire.DataColumn;
import ptahydb.wire.DataKind;
import ptahydb.wire.DataValue;
import ptahydb.wire.DecimalValue;
import ptahydb.wire.Empty;
import ptahydb.wire.IntervalValue;
import ptahydb.wire.TimestampValue;

/** YDB's values as the contract's, and back. Nothing is rounded: what does not fit is refused. */
public final class DataValues {
  public static final DataValue NULL =
      DataValue.newBuilder().setNull(Empty.getDefaultInstance()).build();

  private static final long NANOS_PER_MICRO = 1_000;
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  /** More than any YDB number has, and few enough to convert at once. */
  private static final int MAX_DIGITS = 1_000;

  private DataValues() {}

  public static DataKind kind(ColumnType type) {
    return switch (type.kind()) {
      case BOOL -> DataKind.DATA_KIND_BOOL;
      case INT8, INT16, INT32, INT64 -> DataKind.DATA_KIND_INT64;
      case UINT8, UINT16, UINT32, UINT64 -> DataKind.DATA_KIND_UINT64;
      case FLOAT, DOUBLE -> DataKind.DATA_KIND_DOUBLE;
      case DECIMAL -> DataKind.DATA_KIND_DECIMAL;
      case UTF8, UUID, DY_NUMBER -> DataKind.DATA_KIND_STRING;
      case STRING, YSON -> DataKind.DATA_KIND_BYTES;
      case JSON, JSON_DOCUMENT -> DataKind.DATA_KIND_JSON;
      case DATE, DATE32 -> DataKind.DATA_KIND_DATE;
      case DATETIME, DATETIME64, TIMESTAMP, TIMESTAMP64 -> DataKind.DATA_KIND_TIMESTAMP;
      case INTERVAL, INTERVAL64 -> DataKind.DATA_KIND_INTERVAL;
    };
  }

  public static DataColumn column(String name, Optional<ColumnType> type) {
    var column = DataColumn.newBuilder().setName(name);
    type.ifPresent(known -> column.setType(known.toString()).setKind(kind(known)));
    return column.build();
  }

  public static DataValue of(ColumnType type, Stored stored) {
    var value = DataValue.newBuilder();
    return (switch (stored) {
          case Stored.Bool(boolean bool) -> value.setBoolValue(bool);
          case Stored.Int32(int whole) -> whole(type, whole);
          case Stored.Uint32(int bits) -> whole(type, Integer.toUnsignedLong(bits));
          case Stored.Int64(long whole) -> whole(type, whole);
          case Stored.Uint64(long bits) -> whole(type, bits);
          case Stored.Float32(float real) -> value.setDoubleValue(real);
          case Stored.Float64(double real) -> value.setDoubleValue(real);
          case Stored.Bytes bytes -> value.setBytesValue(ByteString.copyFrom(bytes.value()));
          case Stored.Text(String text) ->
              kind(type) == DataKind.DATA_KIND_JSON
                  ? value.setJsonValue(text)
                  : value.setStringValue(text);
          case Stored.Bits128 _ when type.kind() == Kind.UUID ->
              value.setStringValue(Literal.of(type, stored).text());
          case Stored.Bits128 _ -> {
            BigDecimal decimal = finite(type, stored).setScale(type.scale());
            yield value.setDecimalValue(
                DecimalValue.newBuilder()
                    .setDigits(decimal.unscaledValue().toString())
                    .setPrecision(type.precision())
                    .setScale(type.scale()));
          }
        })
        .build();
  }

  /** YDB stores an infinity and a NaN as more digits than any precision has. */
  private static BigDecimal finite(ColumnType type, Stored decimal) {
    try {
      return new BigDecimal(Literal.of(type, decimal).text());
    } catch (Refusal _) {
      throw Refusal.precondition(
          "it holds an infinity or a NaN, and Ptah takes a %s only as digits", type);
    }
  }

  private static DataValue.Builder whole(ColumnType type, long count) {
    var value = DataValue.newBuilder();
    return switch (kind(type)) {
      case DATA_KIND_UINT64 -> value.setUint64Value(count);
      case DATA_KIND_DATE -> value.setDateValue(count);
      case DATA_KIND_TIMESTAMP -> {
        Instant at =
            Instant.EPOCH.plus(
                count,
                type.kind().wide() == Kind.DATETIME64 ? ChronoUnit.SECONDS : ChronoUnit.MICROS);
        yield value.setTimestampValue(
            TimestampValue.newBuilder().setSeconds(at.getEpochSecond()).setNanos(at.getNano()));
      }
      case DATA_KIND_INTERVAL -> {
        // An Interval64 can be longer than 64 bits of nanoseconds.
        long days = Math.abs(count) > Long.MAX_VALUE / NANOS_PER_MICRO ? count / MICROS_PER_DAY : 0;
        yield value.setIntervalValue(
            IntervalValue.newBuilder()
                .setDays(days)
                .setNanoseconds((count - days * MICROS_PER_DAY) * NANOS_PER_MICRO));
      }
      default -> value.setInt64Value(count);
    };
  }

  /** A value that is not NULL, in a column's type. A text is read as the type reads one. */
  public static Literal literal(ColumnType type, DataValue value) {
    try {
      return switch (value.getValueCase()) {
        case STRING_VALUE -> Literal.parse(type, value.getStringValue());
        case JSON_VALUE -> Literal.parse(type, value.getJsonValue());
        case BYTES_VALUE -> Literal.parse(type, value.getBytesValue().toByteArray());
        default -> Literal.parse(type, text(type, value));
      };
    } catch (ArithmeticException | DateTimeException | NumberFormatException _) {
      throw Refusal.invalid("it is malformed or out of range");
    }
  }

  private static String text(ColumnType type, DataValue value) {
    DataKind column = kind(type);
    boolean whole = column == DataKind.DATA_KIND_INT64 || column == DataKind.DATA_KIND_UINT64;
    boolean real =
        column == DataKind.DATA_KIND_DOUBLE
            || column == DataKind.DATA_KIND_DECIMAL
            || type.kind() == Kind.DY_NUMBER;
    boolean moment = column == DataKind.DATA_KIND_DATE || column == DataKind.DATA_KIND_TIMESTAMP;
    boolean taken =
        switch (value.getValueCase()) {
          case BOOL_VALUE -> column == DataKind.DATA_KIND_BOOL;
          case INT64_VALUE, UINT64_VALUE, DECIMAL_VALUE -> whole || real;
          case DOUBLE_VALUE -> real;
          case DATE_VALUE, TIMESTAMP_VALUE -> moment;
          case INTERVAL_VALUE -> column == DataKind.DATA_KIND_INTERVAL;
          default -> false;
        };
    if (!taken) {
      throw Refusal.invalid(
          "%s takes no %s",
          type, term(value.getValueCase().name().toLowerCase(Locale.ROOT).replace('_', ' ')));
    }
    return switch (value.getValueCase()) {
      case BOOL_VALUE -> Boolean.toString(value.getBoolValue());
      case INT64_VALUE -> Long.toString(value.getInt64Value());
      case UINT64_VALUE -> Long.toUnsignedString(value.getUint64Value());
      case DECIMAL_VALUE -> decimal(value.getDecimalValue());
      case DOUBLE_VALUE ->
          column == DataKind.DATA_KIND_DOUBLE
              ? Double.toString(value.getDoubleValue())
              : BigDecimal.valueOf(value.getDoubleValue()).stripTrailingZeros().toPlainString();
      case DATE_VALUE -> moment(column, Instant.EPOCH.plus(value.getDateValue(), ChronoUnit.DAYS));
      case TIMESTAMP_VALUE -> {
        TimestampValue at = value.getTimestampValue();
        yield moment(column, Instant.ofEpochSecond(at.getSeconds(), at.getNanos()));
      }
      default -> interval(value.getIntervalValue());
    };
  }

  private static String decimal(DecimalValue value) {
    if (value.getDigits().length() > MAX_DIGITS
        || Integer.compareUnsigned(value.getScale(), MAX_DIGITS) > 0) {
      throw new ArithmeticException();
    }
    return new BigDecimal(new BigInteger(value.getDigits()), value.getScale())
        .stripTrailingZeros()
        .toPlainString();
  }

  /** A date column refuses the text of an instant, and so takes only a midnight. */
  private static String moment(DataKind column, Instant at) {
    return column == DataKind.DATA_KIND_DATE && at.equals(at.truncatedTo(ChronoUnit.DAYS))
        ? Instants.formatDate(at)
        : Instants.format(at);
  }

  private static String interval(IntervalValue value) {
    if (value.getMonths() != 0 || value.getNanoseconds() % NANOS_PER_MICRO != 0) {
      throw Refusal.invalid("an Interval takes whole microseconds and no months");
    }
    return Durations.format(
        Math.addExact(
            Math.multiplyExact(value.getDays(), MICROS_PER_DAY),
            value.getNanoseconds() / NANOS_PER_MICRO));
  }
}
