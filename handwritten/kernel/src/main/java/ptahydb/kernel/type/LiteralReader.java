package ptahydb.kernel.type;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.ColumnType.Kind;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;

/** Reads YQL literals from tokens. Bad syntax is a {@link YqlFault}, a bad value a refusal. */
public final class LiteralReader {
  private static final Pattern INTEGER =
      Pattern.compile("(?:0x(\\p{XDigit}++)|0o([0-7]++)|0b([01]++)|(\\d++))(?<suffix>u?[lst]?)");
  private static final int[] GROUP_RADIX = {16, 8, 2, 10};

  private LiteralReader() {}

  /** Reads all that is left as one literal, and converts it where YDB does so unasked. */
  public static Literal read(ColumnType type, Cursor in) {
    Literal written = next(in);
    in.expectEnd();
    if (written.type().equals(type)) {
      return written;
    }
    if (!converts(written.type(), type)) {
      throw Refusal.invalid("the literal has type %s where %s is needed", written.type(), type);
    }
    return written.stored() instanceof Stored.Bytes bytes
        ? Literal.parse(type, bytes.value())
        : Literal.parse(type, written.text());
  }

  /** Takes one literal, with the type its own spelling gives it. */
  public static Literal next(Cursor in) {
    if (in.sees("TRUE") || in.sees("FALSE")) {
      return Literal.parse(ColumnType.of(Kind.BOOL), in.take().text());
    }
    return switch (in.peek().kind()) {
      case STRING -> string(in);
      case WORD -> constructor(in);
      default -> number(in);
    };
  }

  private static boolean converts(ColumnType from, ColumnType to) {
    if (Codec.of(from) instanceof Integers) {
      return Codec.of(to) instanceof Integers || Codec.of(to) instanceof Floats;
    }
    return switch (from.kind()) {
      case STRING -> to.kind() == Kind.UTF8;
      case UTF8 -> to.kind() == Kind.STRING;
      case DECIMAL -> to.kind() == Kind.DECIMAL;
      default -> to.kind() == from.kind().wide();
    };
  }

  private static Literal string(Cursor in) {
    Kind kind =
        switch (in.peek().suffix()) {
          case "", "s" -> Kind.STRING;
          case "u" -> Kind.UTF8;
          case "y" -> Kind.YSON;
          case "j" -> Kind.JSON;
          default -> throw YqlFault.unsupported(in.peek(), "PostgreSQL literals are not supported");
        };
    return Literal.parse(ColumnType.of(kind), in.bytes());
  }

  private static Literal constructor(Cursor in) {
    Optional<Kind> kind = Kind.named(in.peek().text());
    if (kind.isEmpty() || !in.peek(1).is("(")) {
      // The word is not named: it may be a secret whose quotes were forgotten.
      throw YqlFault.unsupported(in.peek(), "expected a literal, found an expression");
    }
    in.take();
    in.expect("(");
    byte[] value = in.bytes();
    ColumnType type;
    if (kind.get() == Kind.DECIMAL) {
      in.expect(",");
      type = decimalParameters(in);
    } else {
      type = ColumnType.of(kind.get());
    }
    in.expect(")");
    return Literal.parse(type, value);
  }

  /** Takes {@code precision, scale}. */
  public static ColumnType decimalParameters(Cursor in) {
    int precision = decimalParameter(in);
    in.expect(",");
    return ColumnType.decimal(precision, decimalParameter(in));
  }

  private static int decimalParameter(Cursor in) {
    return Integer.parseInt(
        Literal.parse(ColumnType.of(Kind.INT32), in.take(Token.Kind.NUMBER, "a number").text())
            .text());
  }

  private static Literal number(Cursor in) {
    String sign = in.sees("-") || in.sees("+") ? in.take().text() : "";
    Token token = in.take(Token.Kind.NUMBER, "a literal");
    String number = token.text().toLowerCase(Locale.ROOT);
    Matcher integer = INTEGER.matcher(number);
    if (number.length() <= NumberSyntax.MAX_LENGTH && integer.matches()) {
      BigInteger magnitude = magnitude(integer);
      BigInteger value = sign.equals("-") ? magnitude.negate() : magnitude;
      Kind kind = integerKind(Objects.requireNonNull(integer.group("suffix")), value);
      return Literal.parse(ColumnType.of(kind), value.toString());
    }
    return number.endsWith("f")
        ? Literal.parse(ColumnType.of(Kind.FLOAT), sign + number.substring(0, number.length() - 1))
        : Literal.parse(ColumnType.of(Kind.DOUBLE), sign + number);
  }

  private static BigInteger magnitude(Matcher integer) {
    int group = 1;
    while (integer.group(group) == null) {
      group++;
    }
    return new BigInteger(integer.group(group), GROUP_RADIX[group - 1]);
  }

  /** A number with no suffix takes the first of Int32, Int64 and Uint64 that holds it. */
  private static Kind integerKind(String suffix, BigInteger value) {
    if (suffix.isEmpty() && value.bitLength() >= Integer.SIZE) {
      return value.bitLength() < Long.SIZE || value.signum() < 0 ? Kind.INT64 : Kind.UINT64;
    }
    return Arrays.stream(Integers.values())
        .filter(integers -> integers.suffix().equals(suffix))
        .findAny()
        .orElseThrow()
        .kind();
  }
}
