package ptahydb.workbench.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/** The one spelling of a JSON text that a model definition may have: Go's, with sorted keys. */
final class CanonicalJson {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(256).build())
          .build();

  private CanonicalJson() {}

  /**
   * Respelling loses repeated keys, lone surrogates and trailing text, so the comparison refuses
   * those as well.
   */
  static boolean isNonEmptyObject(byte[] json) {
    try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), json)) {
      return parser.nextToken() == JsonToken.START_OBJECT
          && json.length > "{}".length()
          && Arrays.equals(json, respell(parser).getBytes(UTF_8));
    } catch (JacksonException _) {
      return false;
    }
  }

  private static String respell(JsonParser parser) {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, String> members = new TreeMap<>(Syntax.BYTE_ORDER);
        while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
          String key = parser.currentName();
          parser.nextToken();
          members.put(key, quote(key) + ":" + respell(parser));
        }
        yield "{" + String.join(",", members.values()) + "}";
      }
      case START_ARRAY -> {
        StringJoiner items = new StringJoiner(",", "[", "]");
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(respell(parser));
        }
        yield items.toString();
      }
      case VALUE_STRING -> quote(parser.getString());
      default -> parser.getString();
    };
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int shortEscape = "\"\\\b\f\n\r\t".indexOf(c);
      if (shortEscape >= 0) {
        quoted.append('\\').append("\"\\bfnrt".charAt(shortEscape));
      } else if (c < ' ' || "<>&\u2028\u2029".indexOf(c) >= 0) {
        quoted.append("\\u%04x".formatted((int) c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('"').toString();
  }
}
