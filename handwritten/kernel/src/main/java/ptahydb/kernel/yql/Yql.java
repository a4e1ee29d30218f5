package ptahydb.kernel.yql;

import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The one writer of names and strings: whatever it is given stays inside one token. */
public final class Yql {
  private static final int DELETE = 0x7f;

  private Yql() {}

  /** A name or a whole path, in one pair of backticks. */
  public static String name(String name) {
    return quoted(name, '`');
  }

  /** Names in backticks, separated by commas. */
  public static String names(List<String> names) {
    return names.stream().map(Yql::name).collect(Collectors.joining(", "));
  }

  /** A space, the keyword if there is one, and YQL in parentheses; nothing for an empty body. */
  public static String clause(String keyword, String body) {
    return body.isEmpty() ? "" : (keyword.isEmpty() ? "" : " " + keyword) + " (" + body + ")";
  }

  /** A string literal with no type suffix. */
  public static String text(String text) {
    return quoted(text, '\'');
  }

  /** Always one line: Ptah reads a file's directives by line, and tools change its line ends. */
  private static String quoted(String text, char quote) {
    var literal = new StringBuilder(text.length() + 2).append(quote);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\n' -> literal.append("\\n");
        case '\r' -> literal.append("\\r");
        case '\t' -> literal.append("\\t");
        default -> append(literal, c, quote, c < ' ' || c == DELETE);
      }
    }
    return literal.append(quote).toString();
  }

  /** A string literal of any bytes, in printable ASCII. */
  public static String bytes(byte[] bytes) {
    var literal = new StringBuilder(bytes.length + 2).append('\'');
    for (byte b : bytes) {
      int unsigned = Byte.toUnsignedInt(b);
      append(literal, (char) unsigned, '\'', unsigned < ' ' || unsigned >= DELETE);
    }
    return literal.append('\'').toString();
  }

  /** Names for a select list. No column can have them, since a name of YDB holds no space. */
  public static List<String> aliases(String word, int count) {
    return IntStream.range(0, count).mapToObj(i -> word + " " + i).toList();
  }

  /** A select list of expressions under their {@link #aliases}. */
  public static String aliased(String word, List<String> expressions) {
    List<String> aliases = aliases(word, expressions.size());
    return IntStream.range(0, expressions.size())
        .mapToObj(i -> expressions.get(i) + " AS " + name(aliases.get(i)))
        .collect(Collectors.joining(", "));
  }

  private static void append(StringBuilder literal, char c, char quote, boolean inHex) {
    if (inHex) {
      literal.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
    } else if (c == '\\' || c == quote) {
      literal.append('\\').append(c);
    } else {
      literal.append(c);
    }
  }
}
