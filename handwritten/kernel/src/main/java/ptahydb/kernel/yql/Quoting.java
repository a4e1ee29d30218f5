package ptahydb.kernel.yql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Optional;

/** Undoes the quotes and escapes of a closed string or name. */
final class Quoting {
  private static final String NAMED_ESCAPES = "abfnrtv";
  private static final String NAMED_CHARACTERS = "\007\b\f\n\r\t\013";

  private final byte[] text;
  private final int end;
  private final ByteArrayOutputStream value;
  private int at;

  private Quoting(byte[] text, int start, int end) {
    this.text = text;
    this.at = start;
    this.end = end;
    this.value = new ByteArrayOutputStream(end - start);
  }

  /** The range includes both quotes and no type suffix. */
  static Optional<byte[]> undo(byte[] text, int start, int end) {
    return text[start] == '@'
        ? Optional.of(new Quoting(text, start + 2, end - 2).multiline())
        : new Quoting(text, start + 1, end - 1).escaped(text[start]);
  }

  /** Four at signs stand for two, and nothing else is special. */
  private byte[] multiline() {
    while (at < end) {
      int run = 0;
      while (at + run < end && text[at + run] == '@') {
        run++;
      }
      for (int i = run / 4 * 2; i < run; i++) {
        value.write('@');
      }
      at += run;
      if (at < end) {
        value.write(text[at++]);
      }
    }
    return value.toByteArray();
  }

  private Optional<byte[]> escaped(byte quote) {
    while (at < end) {
      byte b = text[at++];
      if (b != '\\') {
        value.write(b);
        // Only a doubled backtick leaves a bare quote inside its token.
        at += b == quote ? 1 : 0;
      } else if (!escape()) {
        return Optional.empty();
      }
    }
    return Optional.of(value.toByteArray());
  }

  /** As YDB 26.2 reads them: short digits are an error, and an unknown letter stands for itself. */
  private boolean escape() {
    byte letter = text[at];
    if (letter >= '0' && letter <= '3') {
      return writeByte(digits(3, 8));
    }
    at++;
    int named = NAMED_ESCAPES.indexOf(letter);
    return switch (letter) {
      case 'x' -> writeByte(digits(2, 16));
      case 'u' -> writeCodePoint(digits(4, 16));
      case 'U' -> writeCodePoint(digits(8, 16));
      default -> writeByte(named < 0 ? Byte.toUnsignedInt(letter) : NAMED_CHARACTERS.charAt(named));
    };
  }

  /** The number that exactly so many digits spell, or -1. */
  private long digits(int count, int radix) {
    long number = 0;
    for (int i = 0; i < count; i++) {
      int digit = at < end ? Character.digit(text[at++], radix) : -1;
      if (digit < 0) {
        return -1;
      }
      number = number * radix + digit;
    }
    return number;
  }

  private boolean writeByte(long b) {
    value.write((int) b);
    return b >= 0;
  }

  private boolean writeCodePoint(long codePoint) {
    boolean surrogate =
        codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
    if (codePoint < 0 || codePoint > Character.MAX_CODE_POINT || surrogate) {
      return false;
    }
    value.writeBytes(Character.toString((int) codePoint).getBytes(UTF_8));
    return true;
  }
}
