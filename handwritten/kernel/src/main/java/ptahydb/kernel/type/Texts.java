package ptahydb.kernel.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import ptahydb.kernel.Reason;
import ptahydb.kernel.yql.Utf8;

/** The values of the types that hold their text whole, white space included. */
enum Texts implements Codec {
  BYTES,
  UTF8,
  JSON,
  JSON_DOCUMENT;

  @Override
  public Optional<Stored> parse(String text) {
    if (!UTF_8.newEncoder().canEncode(text)) {
      return Optional.empty();
    }
    return switch (this) {
      case BYTES -> Optional.of(new Stored.Bytes(text.getBytes(UTF_8)));
      case UTF8 -> Optional.of(new Stored.Text(text));
      case JSON -> JsonDocuments.normalize(text).map(_ -> new Stored.Text(text));
      case JSON_DOCUMENT -> JsonDocuments.normalize(text).map(Stored.Text::new);
    };
  }

  @Override
  public Optional<String> format(Stored stored) {
    return switch (stored) {
      case Stored.Bytes bytes when this == BYTES -> Utf8.decode(bytes.value());
      case Stored.Text(String text) when this != BYTES -> Optional.of(text);
      default -> Optional.empty();
    };
  }

  @Override
  public Reason takes() {
    return switch (this) {
      case BYTES -> Reason.of("bytes");
      case UTF8 -> Reason.of("valid UTF-8");
      case JSON, JSON_DOCUMENT -> Reason.of("one JSON value in valid UTF-8");
    };
  }
}
