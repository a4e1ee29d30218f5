package ptahydb.plugin.wire;

import com.google.protobuf.ByteString;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.UUID;
import ptahydb.database.connection.Parameter;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.ColumnType.Kind;
import ptahydb.kernel.type.Durations;
import ptahydb.kernel.type.Instants;
import ptahydb.kernel.type.Literal;
import ptahydb.kernel.type.Stored;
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
            BigDecimal decimal =
                new BigDecimal(Literal.of(type, stored).text()).setScale(type.scale());
            yield value.setDecimalValue(
                DecimalValue.newBuilder()
                    .setDigits(decimal.unscaledValue().toString())
                    .setPrecision(type.precision())
                    .setScale(type.scale()));
          }
        })
        .build();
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

  /** An argument as the value of a YDB type; nothing for NULL. */
  public static Optional<Parameter> parameter(DataValue value) {
    try {
      return Optional.ofNullable(
          switch (value.getValueCase()) {
            case NULL -> null;
            case BOOL_VALUE -> typed(Kind.BOOL, new Stored.Bool(value.getBoolValue()));
            case INT64_VALUE -> typed(Kind.INT64, new Stored.Int64(value.getInt64Value()));
            case UINT64_VALUE -> typed(Kind.UINT64, new Stored.Uint64(value.getUint64Value()));
            case DOUBLE_VALUE -> typed(Kind.DOUBLE, new Stored.Float64(value.getDoubleValue()));
            case STRING_VALUE -> typed(Kind.UTF8, new Stored.Text(value.getStringValue()));
            case BYTES_VALUE ->
                typed(Kind.STRING, new Stored.Bytes(value.getBytesValue().toByteArray()));
            case JSON_VALUE -> parsed(ColumnType.of(Kind.JSON), value.getJsonValue());
            case DECIMAL_VALUE -> decimal(value.getDecimalValue());
            case DATE_VALUE ->
                temporal(
                    Kind.DATE,
                    Instants.formatDate(Instant.EPOCH.plus(value.getDateValue(), ChronoUnit.DAYS)));
            case TIMESTAMP_VALUE -> {
              TimestampValue at = value.getTimestampValue();
              yield temporal(
                  Kind.TIMESTAMP,
                  Instants.format(Instant.ofEpochSecond(at.getSeconds(), at.getNanos())));
            }
            case INTERVAL_VALUE -> interval(value.getIntervalValue());
            case NATIVE_VALUE, VALUE_NOT_SET ->
                throw Refusal.invalid("it is of no type that YDB takes");
          });
    } catch (ArithmeticException | DateTimeException | NumberFormatException _) {
      throw Refusal.invalid("it is malformed or out of range");
    }
  }

  private static Parameter decimal(DecimalValue value) {
    // The contract leaves out a precision that the caller did not state; this is YDB's usual type.
    ColumnType type =
        value.getPrecision() == 0
            ? ColumnType.decimal(22, 9)
            : ColumnType.decimal(value.getPrecision(), value.getScale());
    return parsed(
        type, new BigDecimal(new BigInteger(value.getDigits()), value.getScale()).toPlainString());
  }

  private static Parameter interval(IntervalValue value) {
    if (value.getMonths() != 0 || value.getNanoseconds() % NANOS_PER_MICRO != 0) {
      throw Refusal.invalid("an Interval takes whole microseconds and no months");
    }
    long micros =
        Math.addExact(
            Math.multiplyExact(value.getDays(), MICROS_PER_DAY),
            value.getNanoseconds() / NANOS_PER_MICRO);
    return temporal(Kind.INTERVAL, Durations.format(micros));
  }

  /** The narrow type where it holds the value, since every column of the family takes that one. */
  private static Parameter temporal(Kind narrow, String text) {
    try {
      return parsed(ColumnType.of(narrow), text);
    } catch (Refusal _) {
      return parsed(ColumnType.of(narrow.wide()), text);
    }
  }

  private static Parameter parsed(ColumnType type, String text) {
    return new Parameter(type, Literal.parse(type, text).stored());
  }

  private static Parameter typed(Kind kind, Stored stored) {
    return new Parameter(ColumnType.of(kind), stored);
  }
}
