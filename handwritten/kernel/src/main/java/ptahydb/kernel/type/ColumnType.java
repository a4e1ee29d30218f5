package ptahydb.kernel.type;

import static java.util.stream.Collectors.toUnmodifiableMap;
import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Refusal;

/** A type a column can store. Only a Decimal has a precision and a scale other than zero. */
public record ColumnType(Kind kind, int precision, int scale) implements Mention {
  private static final int MAX_PRECISION = 35;
  private static final Pattern DECIMAL = Pattern.compile("Decimal\\((\\d{1,9}), ?(\\d{1,9})\\)");

  /** The storable types, with YDB's spelling and the number of {@code Ydb.Type.PrimitiveTypeId}. */
  public enum Kind {
    BOOL("Bool", 0x0006),
    INT8("Int8", 0x0007),
    INT16("Int16", 0x0008),
    INT32("Int32", 0x0001),
    INT64("Int64", 0x0003),
    UINT8("Uint8", 0x0005),
    UINT16("Uint16", 0x0009),
    UINT32("Uint32", 0x0002),
    UINT64("Uint64", 0x0004),
    FLOAT("Float", 0x0021),
    DOUBLE("Double", 0x0020),
    /** Not a primitive: its id is the unspecified one. */
    DECIMAL("Decimal", 0),
    DY_NUMBER("DyNumber", 0x1302),
    STRING("String", 0x1001),
    UTF8("Utf8", 0x1200),
    YSON("Yson", 0x1201),
    JSON("Json", 0x1202),
    UUID("Uuid", 0x1203),
    JSON_DOCUMENT("JsonDocument", 0x1204),
    DATE("Date", 0x0030),
    DATETIME("Datetime", 0x0031),
    TIMESTAMP("Timestamp", 0x0032),
    INTERVAL("Interval", 0x0033),
    DATE32("Date32", 0x0040),
    DATETIME64("Datetime64", 0x0041),
    TIMESTAMP64("Timestamp64", 0x0042),
    INTERVAL64("Interval64", 0x0043);

    private static final Map<String, Kind> BY_SPELLING =
        Arrays.stream(values()).collect(toUnmodifiableMap(Kind::spelling, kind -> kind));
    private static final Map<Integer, Kind> PRIMITIVES =
        Arrays.stream(values())
            .filter(kind -> kind != DECIMAL)
            .collect(toUnmodifiableMap(Kind::primitiveId, kind -> kind));

    private final String spelling;
    private final int primitiveId;

    Kind(String spelling, int primitiveId) {
      this.spelling = spelling;
      this.primitiveId = primitiveId;
    }

    /** The kind with this name in any case, as YQL reads it. */
    public static Optional<Kind> named(String name) {
      return Arrays.stream(values()).filter(k -> k.spelling.equalsIgnoreCase(name)).findAny();
    }

    public static Optional<Kind> ofPrimitiveId(int id) {
      return Optional.ofNullable(PRIMITIVES.get(id));
    }

    public String spelling() {
      return spelling;
    }

    public int primitiveId() {
      return primitiveId;
    }

    /** The date or time kind that holds this one's values and more; else this kind. */
    public Kind wide() {
      return switch (this) {
        case DATE -> DATE32;
        case DATETIME -> DATETIME64;
        case TIMESTAMP -> TIMESTAMP64;
        case INTERVAL -> INTERVAL64;
        default -> this;
      };
    }

    /** The name of the Serial type that stores this kind, where there is one. */
    public Optional<String> serial() {
      return switch (this) {
        case INT16 -> Optional.of("SmallSerial");
        case INT32 -> Optional.of("Serial");
        case INT64 -> Optional.of("BigSerial");
        default -> Optional.empty();
      };
    }
  }

  public ColumnType {
    if (kind != Kind.DECIMAL) {
      if (precision != 0 || scale != 0) {
        throw new IllegalArgumentException("only a Decimal has a precision and a scale");
      }
    } else if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      throw Refusal.invalid(
          "a Decimal takes a precision from 1 to %s and a scale from 0 to the precision",
          number(MAX_PRECISION));
    }
  }

  /** Any type but Decimal. */
  public static ColumnType of(Kind kind) {
    return new ColumnType(kind, 0, 0);
  }

  public static ColumnType decimal(int precision, int scale) {
    return new ColumnType(Kind.DECIMAL, precision, scale);
  }

  /** Reads YDB's own spelling, exactly: what {@link #toString} writes. */
  public static ColumnType parse(String spelling) {
    Kind kind = Kind.BY_SPELLING.get(spelling);
    if (kind != null) {
      return of(kind);
    }
    Matcher decimal = DECIMAL.matcher(spelling);
    if (decimal.matches()) {
      return decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
    }
    throw Refusal.invalid("%s is not a YDB column type", name(spelling));
  }

  @Override
  public String mention() {
    return toString();
  }

  @Override
  public String toString() {
    return kind == Kind.DECIMAL ? "Decimal(" + precision + "," + scale + ")" : kind.spelling;
  }
}
