package ptahydb.workbench;

import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;

/** Builds test messages from protobuf's text form. */
public final class Texts {

  private Texts() {}

  public static <T extends Message> T parse(Class<T> type, String text) {
    try {
      return TextFormat.parse(text, type);
    } catch (TextFormat.ParseException e) {
      throw new IllegalArgumentException(text, e);
    }
  }
}
