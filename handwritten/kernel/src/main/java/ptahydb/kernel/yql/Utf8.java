package ptahydb.kernel.yql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;

/** Strict decoding, since a YQL escape can spell bytes that are no text. */
public final class Utf8 {
  private Utf8() {}

  /** As many whole characters from the start of a text as fit a number of bytes. */
  public static String prefix(String text, int maxBytes) {
    CharBuffer read = CharBuffer.wrap(text);
    UTF_8.newEncoder().encode(read, ByteBuffer.allocate(maxBytes), true);
    return text.substring(0, read.position());
  }

  /** The text of the bytes, or nothing when they are not UTF-8. */
  public static Optional<String> decode(byte[] bytes) {
    try {
      return Optional.of(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException _) {
      return Optional.empty();
    }
  }
}
