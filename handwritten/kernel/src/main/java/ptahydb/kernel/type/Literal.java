package ptahydb.kernel.type;

import java.math.BigDecimal;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.ColumnType.Kind;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Utf8;
import ptahydb.kernel.yql.Yql;
import ptahydb.kernel.yql.YqlFault;

/**
 * A value of a column type. Two spellings of one value are equal, and a value that does not fit its
 * type is refused, never rounded, wrapped or cut. No refusal quotes the value.
 */
public final class Literal {
  private final ColumnType type;
  private final Stored stored;

  /** Null only for a String or a Yson whose bytes are not UTF-8. */
  private final @Nullable String text;

  private Literal(ColumnType type, Stored stored, @Nullable String text) {
    this.type = type;
    this.stored = stored;
    this.text = text;
  }

  /** Reads a value's bare text, such as {@code 5}, {@code it's} or {@code 2026-01-02}. */
  public static Literal parse(ColumnType type, String text) {
    Codec codec = Codec.of(type);
    Stored stored = codec.parse(text).orElseThrow(() -> misfit(type));
    // A document is written as its author wrote it, although YDB stores it normalized.
    return new Literal(
        type,
        stored,
        type.kind() == Kind.JSON_DOCUMENT ? text : codec.format(stored).orElseThrow());
  }

  /** Takes any bytes for a String or a Yson, and for another type the bytes of its text. */
  public static Literal parse(ColumnType type, byte[] bytes) {
    Optional<String> text = Utf8.decode(bytes);
    if (Codec.of(type) == Texts.BYTES) {
      return new Literal(type, new Stored.Bytes(bytes), text.orElse(null));
    }
    return parse(type, text.orElseThrow(() -> misfit(type)));
  }

  /**
   * Reads a YQL literal, such as {@code 5t} or {@code Date("2026-01-02")}, as a value of a type.
   */
  public static Literal read(ColumnType type, String yql) {
    try {
      return LiteralReader.read(type, Cursor.of(yql));
    } catch (YqlFault fault) {
      throw Refusal.invalid("not a YQL literal of type %s: %s", type, fault.reason());
    }
  }

  /** Takes what YDB stores for a type. */
  public static Literal of(ColumnType type, Stored stored) {
    if (stored instanceof Stored.Bytes bytes && Codec.of(type) == Texts.BYTES) {
      return parse(type, bytes.value());
    }
    return parse(type, Codec.of(type).format(stored).orElseThrow(() -> misfit(type)));
  }

  public ColumnType type() {
    return type;
  }

  public Stored stored() {
    return stored;
  }

  /** False only for a String or a Yson whose bytes are not UTF-8. */
  public boolean hasText() {
    return text != null;
  }

  /** The canonical text, which {@link #parse} reads back; refused unless {@link #hasText}. */
  public String text() {
    if (text == null) {
      throw Refusal.unsupported("a %s value that is not valid UTF-8 has no text form", type);
    }
    return text;
  }

  /** The value as a YQL literal of exactly its type, as a column's default must be. */
  public String yql() {
    if (Codec.of(type) instanceof Integers integers) {
      return text() + integers.suffix();
    }
    return text == null ? rowYql() : yql(Yql.text(text));
  }

  /** The same as Ptah writes it in a row, where bytes are never shown as text. */
  public String rowYql() {
    return stored instanceof Stored.Bytes bytes ? yql(Yql.bytes(bytes.value())) : yql();
  }

  private String yql(String quoted) {
    return switch (type.kind()) {
      case BOOL -> text();
      case STRING -> quoted;
      case UTF8 -> quoted + "u";
      case DECIMAL -> "Decimal(" + quoted + ", " + type.precision() + ", " + type.scale() + ")";
      default -> type + "(" + quoted + ")";
    };
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Literal that && type.equals(that.type) && value().equals(that.value());
  }

  @Override
  public int hashCode() {
    return Objects.hash(type.toString(), value());
  }

  @Override
  public String toString() {
    return yql();
  }

  /** A DyNumber is the one type with several stored forms of a value. */
  private Object value() {
    return type.kind() == Kind.DY_NUMBER ? new BigDecimal(text()).stripTrailingZeros() : stored;
  }

  private static Refusal misfit(ColumnType type) {
    return Refusal.invalid("%s takes %s", type, Codec.of(type).takes());
  }
}
