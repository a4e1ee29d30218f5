package ptahydb.database.signin;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import com.google.errorprone.annotations.CompileTimeConstant;
import java.time.DateTimeException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Form;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.source.Declaration.Scalar;
import ptahydb.kernel.source.Declaration.Sequence;
import ptahydb.kernel.source.Json;

/** A JSON object that holds secrets. A refusal names the member, and never its value. */
final class Document {
  private final Reason title;
  private final Mapping members;

  private Document(Reason title, Mapping members) {
    this.title = title;
    this.members = members;
  }

  static Document parse(Reason title, byte[] json) {
    try {
      if (Json.read(json) instanceof Mapping members) {
        return new Document(title, members);
      }
    } catch (Refusal _) {
      // Refused below, under this document's title.
    }
    throw Refusal.precondition("%s is not a JSON object", title);
  }

  boolean has(String key) {
    return get(key).isPresent();
  }

  Optional<String> optional(String key) {
    return get(key).map(value -> text(key, value));
  }

  String text(String key) {
    return optional(key).orElseThrow(() -> Refusal.precondition("%s lacks %s", title, name(key)));
  }

  private String text(String key, Declaration value) {
    if (value instanceof Scalar scalar) {
      return scalar.text();
    }
    throw needs(key, "a string");
  }

  /** A member that holds one string or a list of them. */
  List<String> texts(String key) {
    return get(key).stream()
        .flatMap(value -> (value instanceof Sequence list ? list.items() : List.of(value)).stream())
        .map(item -> text(key, item))
        .toList();
  }

  long number(String key) {
    return read(key, "a whole number", Long::parseLong);
  }

  /** A member in a form of its own. The reader throws {@link IllegalArgumentException}. */
  <T> T read(String key, @CompileTimeConstant String form, Function<String, T> reader) {
    try {
      return reader.apply(text(key));
    } catch (IllegalArgumentException | DateTimeException _) {
      throw needs(key, form);
    }
  }

  Optional<Document> object(String key) {
    return get(key)
        .map(value -> {
          if (value instanceof Mapping nested) {
            return new Document(Reason.of("%s of %s", name(key), title), nested);
          }
          throw needs(key, "an object");
        });
  }

  Refusal needs(String key, @CompileTimeConstant String form) {
    return Refusal.precondition("in %s, %s must be %s", title, name(key), term(form));
  }

  /** Null and the empty string count as absent, as they do for YDB's SDKs. */
  private Optional<Declaration> get(String key) {
    return members
        .get(key)
        .filter(value ->
            !(value instanceof Scalar scalar
                && (scalar.form() == Form.NULL || scalar.text().isEmpty())));
  }
}
