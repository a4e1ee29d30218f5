package ptahydb.engine.statement;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import ptahydb.kernel.yql.Cursor;

/** A list of {@code key = value} in the author's order, repeats included. Keys are upper case. */
public record Options(List<Option> all) {
  public static final Options NONE = new Options(List.of());

  /** One setting. Its value may be a secret, so no message quotes it. */
  public static final class Option {
    private final String key;
    private final Cursor value;

    private Option(String key, Cursor value) {
      this.key = key;
      this.value = value;
    }

    public String key() {
      return key;
    }

    public Cursor value() {
      return value.fork();
    }

    /** The text of a value that is one token, without its quotes; else empty. */
    public String text() {
      return value.rest().size() == 1 ? value.peek().value().orElse("") : "";
    }
  }

  /** Takes {@code (key = value, ...)}, or the older form of one {@code key value}. */
  public static Options take(Cursor in) {
    List<Option> all = new ArrayList<>();
    String key = "";
    for (Cursor part : (in.sees("(") ? in.group() : in).parts()) {
      // The tiers of a TTL have commas between them; each reads as that key again.
      if (!part.sees("INTERVAL", "(")) {
        key = part.take().value().orElse("").toUpperCase(Locale.ROOT);
        part.accept("=");
      }
      all.add(new Option(key, part));
    }
    return new Options(all);
  }

  /** Takes all up to the first WITH or SET outside brackets, and the list that it leads. */
  public static Options clause(Cursor in) {
    in.until("WITH", "SET");
    return in.accept("WITH") || in.accept("SET") ? take(in) : NONE;
  }

  static Options join(List<Options> lists) {
    return new Options(lists.stream().flatMap(options -> options.all.stream()).toList());
  }

  /** The last setting of a key, which is the one that counts. */
  public Optional<Option> get(String key) {
    for (Option option : all.reversed()) {
      if (option.key.equals(key)) {
        return Optional.of(option);
      }
    }
    return Optional.empty();
  }

  public boolean has(String key) {
    return get(key).isPresent();
  }

  /** Whether the key is set to this word or string, in any case. */
  public boolean is(String key, String text) {
    return get(key).filter(option -> option.text().equalsIgnoreCase(text)).isPresent();
  }

  public Optional<String> firstKey(Predicate<String> wanted) {
    return all.stream().map(Option::key).filter(wanted).findFirst();
  }
}
