package ptahydb.workbench.scope;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import ptahydb.workbench.Failure;
import ptahydb.workbench.schema.Key;

/**
 * One pattern of {@code --include} or {@code --exclude}: a glob, then optionally {@code
 * [type=a|b]}.
 *
 * @param types none for any type
 */
record Selector(String written, Pattern glob, Set<String> types) {

  private static final Pattern TYPED = Pattern.compile("(.*)\\[type=([\\w|]+)]");

  /**
   * As Go's path.Match reads it: only a slash stops a wildcard, and a dot is any other character.
   */
  private static final Pattern GLOB_PART =
      Pattern.compile("\\\\(?<escaped>.)|\\[(?<set>\\^?+[^\\[\\]\\\\&]+)]|[^\\[\\\\]");

  static List<Selector> parse(List<String> values) {
    return values.stream()
        .flatMap(value -> Stream.of(value.split(",", -1)))
        .map(String::strip)
        .filter(one -> !one.isEmpty())
        .map(Selector::parse)
        .toList();
  }

  private static Selector parse(String written) {
    Matcher typed = TYPED.matcher(written);
    String glob = typed.matches() ? typed.group(1) : written;
    if (glob.contains("[type=")) {
      throw new Failure("the selector %s: the workbench takes one [type=...], at the end", written);
    }
    var regex = new StringBuilder();
    Matcher part = GLOB_PART.matcher(glob);
    for (int at = 0; at < glob.length(); at = part.end()) {
      if (!part.region(at, glob.length()).lookingAt()) {
        throw new Failure("the selector %s has a [ or a \\ that nothing completes", written);
      }
      regex.append(
          switch (part.group()) {
            case "*" -> "[^/]*";
            case "?" -> "[^/]";
            default ->
                part.group("set") != null
                    ? part.group()
                    : Pattern.quote(
                        Objects.requireNonNullElse(part.group("escaped"), part.group()));
          });
    }
    try {
      return new Selector(
          written,
          Pattern.compile(glob.isEmpty() ? "[^/]*" : regex.toString()),
          typed.matches() ? Set.copyOf(List.of(typed.group(2).split("\\|", -1))) : Set.of());
    } catch (PatternSyntaxException e) {
      throw new Failure(e, "the selector %s has a bad range", written);
    }
  }

  /** An object answers to its name with and without its schema, and a part to its table's too. */
  boolean names(String type, Key key) {
    String bare = key.parent().isEmpty() ? key.name() : key.parent() + "." + key.name();
    return (types.isEmpty() || types.contains(type))
        && (glob.matcher(bare).matches() || glob.matcher(key.qualifiedName()).matches());
  }
}
