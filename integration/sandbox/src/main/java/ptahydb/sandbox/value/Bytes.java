package ptahydb.sandbox.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;

/** Moves between Java text and the sandbox's strings, which hold one char for each byte. */
public final class Bytes {
  private Bytes() {}

  public static String ofText(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  public static String toText(Object bytes) {
    return raw(bytes).toStringUtf8();
  }

  static ByteString raw(Object bytes) {
    return ByteString.copyFrom((String) bytes, ISO_8859_1);
  }
}
