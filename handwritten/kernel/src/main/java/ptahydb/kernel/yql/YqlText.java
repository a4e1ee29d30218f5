package ptahydb.kernel.yql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A YQL text as UTF-8 bytes, which is what every offset and column of the contract counts. */
public final class YqlText {
  final byte[] bytes;
  private int @Nullable [] lineFeeds;

  private YqlText(byte[] bytes) {
    this.bytes = bytes;
  }

  public static YqlText of(String text) {
    return new YqlText(text.getBytes(UTF_8));
  }

  public int length() {
    return bytes.length;
  }

  public String slice(int start, int end) {
    return new String(bytes, start, end - start, UTF_8);
  }

  /** The line of an offset, from 1. Only a line feed ends a line. */
  public int line(int offset) {
    int found = Arrays.binarySearch(lineFeeds(), offset);
    return 1 + (found < 0 ? -found - 1 : found);
  }

  /** The column of an offset, in bytes from 1. */
  public int column(int offset) {
    int line = line(offset);
    return line == 1 ? offset + 1 : offset - lineFeeds()[line - 2];
  }

  /** The first offset from the given one that is not white space, or the length of the text. */
  public int skipSpace(int offset) {
    int at = offset;
    while (at < bytes.length && isSpace(bytes[at])) {
      at++;
    }
    return at;
  }

  /** The length of the text without the white space it ends in. */
  public int trimmedLength() {
    int length = bytes.length;
    while (length > 0 && isSpace(bytes[length - 1])) {
      length--;
    }
    return length;
  }

  private static boolean isSpace(byte b) {
    return b == ' ' || b == '\n' || b == '\t' || b == '\r' || b == '\f';
  }

  private int[] lineFeeds() {
    if (lineFeeds == null) {
      lineFeeds = IntStream.range(0, bytes.length).filter(i -> bytes[i] == '\n').toArray();
    }
    return lineFeeds;
  }
}
