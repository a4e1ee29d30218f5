package ptahydb.kernel.model;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Where a new table's partitions begin: for each point, values of the leading key columns. */
public record SplitPoints(List<List<String>> points) {
  private static final Pattern BARE = Pattern.compile("[^\\s,()'\"\\\\]++");
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)\\G\\s*+(?:([,()])|("
              + BARE
              + ")|'((?:[^'\\\\]++|\\\\.)*+)'|\"((?:[^\"\\\\]++|\\\\.)*+)\")");

  /** The tokens of a list, with v for a value. */
  private static final Pattern GRAMMAR = Pattern.compile("(?:(?:v|\\(v(?:,v)*+\\)),)++");

  /** Reads Ptah's spelling, such as {@code 10, 20} or {@code (10, 'a'), (20)}. */
  static Optional<SplitPoints> parse(String text) {
    List<List<String>> points = new ArrayList<>();
    var tokens = new StringBuilder();
    boolean inTuple = false;
    int end = 0;
    for (Matcher token = TOKEN.matcher(text); token.find(); end = token.end()) {
      String symbol = Objects.requireNonNullElse(token.group(1), "v");
      if (symbol.equals("(") || (symbol.equals("v") && !inTuple)) {
        points.add(new ArrayList<>());
      }
      if (symbol.equals("v")) {
        String value =
            IntStream.of(2, 3, 4)
                .mapToObj(token::group)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
        points.getLast().add(value.replaceAll("(?s)\\\\(.)", "$1"));
      }
      inTuple = symbol.equals("(") || (inTuple && !symbol.equals(")"));
      tokens.append(symbol);
    }
    boolean whole = text.substring(end).isBlank() && GRAMMAR.matcher(tokens.append(',')).matches();
    return whole ? Optional.of(new SplitPoints(points)) : Optional.empty();
  }

  @Override
  public String toString() {
    return points.stream()
        .map(point -> point.stream().map(SplitPoints::written).collect(joining(", ", "(", ")")))
        .collect(joining(", "));
  }

  private static String written(String value) {
    return BARE.matcher(value).matches()
        ? value
        : "'" + value.replaceAll("['\\\\]", "\\\\$0") + "'";
  }
}
