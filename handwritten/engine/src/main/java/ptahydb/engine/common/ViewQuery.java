package ptahydb.engine.common;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.yql.Lexer;
import ptahydb.kernel.yql.Splitter;
import ptahydb.kernel.yql.Statement;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;
import ptahydb.kernel.yql.YqlText;

/** The text of a view's query, which YDB stores as its tokens with one space between each two. */
public final class ViewQuery {

  /** The operators that YDB's lexer takes for one token. It reads {@code >>} as two. */
  private static final Set<String> OPERATORS =
      Set.of("<=", ">=", "<>", "!=", "==", "||", "->", "::", "??", "<|", "|>", "<<", "|<", "|<<");

  private ViewQuery() {}

  /** The query as YDB would store it. */
  public static String stored(String query) {
    List<String> words = new ArrayList<>();
    int symbolEnd = -1;
    for (Token token : tokens(query)) {
      boolean symbol = token.kind() == Token.Kind.SYMBOL;
      if (symbol
          && token.start() == symbolEnd
          && OPERATORS.contains(words.getLast() + token.text())) {
        words.add(words.removeLast() + token.text());
      } else {
        words(token).forEach(words::add);
      }
      symbolEnd = symbol ? token.end() : -1;
    }
    return String.join(" ", words);
  }

  /** Case counts, as it does in YDB's names. How a release groups signs into operators does not. */
  public static boolean same(String one, String other) {
    return tokens(one).stream()
        .flatMap(ViewQuery::words)
        .toList()
        .equals(tokens(other).stream().flatMap(ViewQuery::words).toList());
  }

  /**
   * A held query without the TablePathPrefix that YDB puts before it, if that is this directory.
   */
  public static String relativeTo(String directory, String held) {
    List<Token> tokens = tokens(held);
    boolean prefixed =
        tokens.size() > 5 && tokens.get(0).is("PRAGMA") && tokens.get(1).is("TABLEPATHPREFIX");
    for (int i = 2; prefixed && i < tokens.size() - 1; i++) {
      if (tokens.get(i).kind() == Token.Kind.SEMICOLON) {
        return tokens
                .get(3)
                .value()
                .filter(prefix -> prefix.equals(directory) || prefix.equals(directory + "/"))
                .isPresent()
            ? tokens.get(i).source().slice(tokens.get(i + 1).start(), tokens.getLast().end())
            : held;
      }
    }
    return held;
  }

  /** The query as written, less its terminator. A second statement would run outside the view. */
  static String alone(String query) {
    try {
      List<Statement> statements = new Splitter(YqlText.of(query)).stream().limit(2).toList();
      if (statements.isEmpty()) {
        throw Refusal.invalid("it has no query");
      }
      if (statements.size() > 1) {
        throw Refusal.unsupported(
            "its query must be one statement, with no PRAGMA or named expression before it; write its paths from the database on");
      }
      return statements.getFirst().text();
    } catch (YqlFault fault) {
      throw fault.refusal().about("its query");
    }
  }

  /** The paths that the query names as sources, as it writes them. */
  public static List<String> sources(String query) {
    List<Token> tokens = tokens(query);
    return IntStream.range(1, tokens.size())
        .filter(i -> tokens.get(i).isName() && tokens.get(i - 1).isAny("FROM", "JOIN", "ANY"))
        .mapToObj(i -> tokens.get(i).value())
        .flatMap(Optional::stream)
        .toList();
  }

  private static List<Token> tokens(String query) {
    var lexer = new Lexer(YqlText.of(query));
    List<Token> tokens =
        Stream.generate(lexer::nextSignificant)
            .takeWhile(token -> token.kind() != Token.Kind.END)
            .collect(Collectors.toCollection(ArrayList::new));
    while (!tokens.isEmpty() && tokens.getLast().kind() == Token.Kind.SEMICOLON) {
      tokens.removeLast();
    }
    return tokens;
  }

  private static Stream<String> words(Token token) {
    return token.kind() == Token.Kind.PARAMETER
        ? Stream.of("$", token.text().substring(1))
        : Stream.of(token.text());
  }
}
