package ptahydb.kernel.source;

import static ptahydb.kernel.Reason.number;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.Span;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Form;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.source.Declaration.Scalar;
import ptahydb.kernel.source.Declaration.Sequence;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;

/** Payloads are declarations written as JSON, so the binder that reads sources reads them too. */
public final class Json {
  private static final int MAX_DEPTH = 64;
  private static final int MAX_TOKENS = 4_000_000;
  private static final int MAX_NUMBER_LENGTH = 1000;
  private static final int MAX_KEY_LENGTH = 50_000;
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxTokenCount(MAX_TOKENS)
                  .maxNumberLength(MAX_NUMBER_LENGTH)
                  .maxNameLength(MAX_KEY_LENGTH)
                  .build())
          .build();

  private Json() {}

  public static Declaration read(byte[] json) {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), json)) {
      Declaration value = read(parser, parser.nextToken());
      if (parser.nextToken() != null) {
        throw malformed();
      }
      return value;
    } catch (StreamConstraintsException _) {
      throw Refusal.invalid(
          "JSON takes at most %s levels, %s tokens, %s digits in a number and %s characters in a key",
          number(MAX_DEPTH), number(MAX_TOKENS), number(MAX_NUMBER_LENGTH), number(MAX_KEY_LENGTH));
    } catch (JacksonException _) {
      throw malformed();
    }
  }

  private static Declaration read(JsonParser parser, @Nullable JsonToken token) {
    if (token == null) {
      throw malformed();
    }
    if (token == JsonToken.START_OBJECT) {
      List<Entry> entries = new ArrayList<>();
      for (String key = parser.nextName(); key != null; key = parser.nextName()) {
        entries.add(new Entry(key, read(parser, parser.nextToken())));
      }
      return Declaration.mapping(entries);
    }
    if (token == JsonToken.START_ARRAY) {
      List<Declaration> items = new ArrayList<>();
      for (JsonToken next = parser.nextToken();
          next != JsonToken.END_ARRAY;
          next = parser.nextToken()) {
        items.add(read(parser, next));
      }
      return Declaration.sequence(items);
    }
    Form form =
        token.isNumeric()
            ? Form.NUMBER
            : token.isBoolean()
                ? Form.BOOLEAN
                : token == JsonToken.VALUE_NULL ? Form.NULL : Form.TEXT;
    return new Scalar(form, parser.getString(), Span.NOWHERE);
  }

  private static Refusal malformed() {
    return Refusal.invalid("the payload is not one JSON value");
  }

  public static byte[] write(Declaration declaration) {
    var bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), bytes)) {
      write(json, declaration);
    }
    return bytes.toByteArray();
  }

  private static void write(JsonGenerator json, Declaration declaration) {
    switch (declaration) {
      case Scalar scalar when scalar.form() == Form.TEXT -> json.writeString(scalar.text());
      case Scalar scalar -> json.writeRawValue(scalar.text());
      case Sequence sequence -> {
        json.writeStartArray();
        sequence.items().forEach(item -> write(json, item));
        json.writeEndArray();
      }
      case Mapping mapping -> {
        json.writeStartObject();
        for (Entry entry : mapping.entries()) {
          json.writeName(entry.key());
          write(json, entry.value());
        }
        json.writeEndObject();
      }
    }
  }
}
