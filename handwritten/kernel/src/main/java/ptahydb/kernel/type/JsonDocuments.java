package ptahydb.kernel.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/** The form YDB keeps a JsonDocument in: keys sorted, no white space, every number a Double. */
final class JsonDocuments {
  private static final JsonFactory JSON =
      JsonFactory.builder().disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE).build();
  private static final Comparator<String> BY_BYTES =
      Comparator.comparing(key -> key.getBytes(UTF_8), Arrays::compareUnsigned);

  private JsonDocuments() {}

  /** The normal form of one JSON value, or nothing for any other text. */
  static Optional<String> normalize(String text) {
    var normal = new StringWriter();
    try (JsonParser in = JSON.createParser(ObjectReadContext.empty(), text);
        JsonGenerator out = JSON.createGenerator(ObjectWriteContext.empty(), normal)) {
      if (in.nextToken() == null) {
        return Optional.empty();
      }
      read(in).accept(out);
      if (in.nextToken() != null) {
        return Optional.empty();
      }
    } catch (JacksonException _) {
      return Optional.empty();
    }
    return Optional.of(normal.toString());
  }

  /** Reads the current value into its writer. The parser's nesting limit bounds the recursion. */
  private static Consumer<JsonGenerator> read(JsonParser in) {
    return switch (in.currentToken()) {
      case START_OBJECT -> object(in);
      case START_ARRAY -> array(in);
      case VALUE_STRING -> {
        String string = in.getString();
        yield out -> out.writeString(string);
      }
      default -> {
        String scalar = in.currentToken().isNumeric() ? number(in) : in.getString();
        yield out -> out.writeRawValue(scalar);
      }
    };
  }

  private static String number(JsonParser in) {
    double number = Double.parseDouble(in.getString());
    if (Double.isInfinite(number)) {
      throw new StreamReadException(in, "a number beyond the range of Double");
    }
    return Floats.DOUBLE.json(number);
  }

  private static Consumer<JsonGenerator> object(JsonParser in) {
    Map<String, Consumer<JsonGenerator>> members = new TreeMap<>(BY_BYTES);
    while (in.nextToken() != JsonToken.END_OBJECT) {
      String key = in.currentName();
      in.nextToken();
      members.put(key, read(in));
    }
    return out -> {
      out.writeStartObject();
      members.forEach((key, value) -> value.accept(out.writeName(key)));
      out.writeEndObject();
    };
  }

  private static Consumer<JsonGenerator> array(JsonParser in) {
    List<Consumer<JsonGenerator>> items = new ArrayList<>();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      items.add(read(in));
    }
    return out -> {
      out.writeStartArray();
      items.forEach(item -> item.accept(out));
      out.writeEndArray();
    };
  }
}
