package ptahydb.kernel.source;

import java.util.List;
import java.util.Optional;
import ptahydb.kernel.Span;

/** What an author wrote, in any format, with where they wrote it. */
public sealed interface Declaration {
  Span span();

  /** How a scalar was written, for the formats that tell. */
  enum Form {
    TEXT,
    NUMBER,
    BOOLEAN,
    NULL
  }

  record Scalar(Form form, String text, Span span) implements Declaration {}

  record Sequence(List<Declaration> items, Span span) implements Declaration {}

  /** Entries stay in the author's order, and a repeated key stays repeated. */
  record Mapping(List<Entry> entries, Span span) implements Declaration {
    public Optional<Declaration> get(String key) {
      return entries.stream().filter(e -> e.key().equals(key)).map(Entry::value).findFirst();
    }

    public Mapping without(String... keys) {
      List<String> removed = List.of(keys);
      return new Mapping(entries.stream().filter(e -> !removed.contains(e.key())).toList(), span);
    }
  }

  /** One key of a mapping. The span is the key's. */
  record Entry(String key, Declaration value, Span span) {
    public Entry(String key, Declaration value) {
      this(key, value, value.span());
    }
  }

  static Scalar text(String text) {
    return new Scalar(Form.TEXT, text, Span.NOWHERE);
  }

  static Sequence sequence(List<? extends Declaration> items) {
    return new Sequence(List.copyOf(items), Span.NOWHERE);
  }

  static Mapping mapping(List<Entry> entries) {
    return new Mapping(entries, Span.NOWHERE);
  }
}
