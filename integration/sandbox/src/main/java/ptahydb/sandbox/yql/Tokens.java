package ptahydb.sandbox.yql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.yql.Token.Sort;

/** A cursor over tokens, with the shapes all of the grammar shares. */
final class Tokens {
  private final List<Token> tokens;
  private int position;

  private final String text;

  Tokens(String text) {
    this.text = text;
    tokens = Lexer.tokens(text);
  }

  int position() {
    return position;
  }

  /**
   * The tokens taken since a position, as YDB stores a view's query: one space between each two.
   */
  String spacedSince(int start) {
    return tokens.subList(start, position).stream()
        .map(token ->
            token.sort() == Sort.VARIABLE ? "$ " + token.source().substring(1) : token.source())
        .collect(Collectors.joining(" "));
  }

  /** The text from a position to the last token taken, as it was written. */
  String writtenSince(int start) {
    return text.substring(offset(tokens.get(start)), offset(peek(-1)) + peek(-1).source().length());
  }

  private int offset(Token token) {
    int rowStart = 0;
    for (int row = 1; row < token.at().getRow(); row++) {
      rowStart = text.indexOf('\n', rowStart) + 1;
    }
    return rowStart + token.at().getColumn() - 1;
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int ahead) {
    return tokens.get(Math.min(position + ahead, tokens.size() - 1));
  }

  Token next() {
    position++;
    return peek(-1);
  }

  Token next(Sort sort, String expected) {
    if (peek().sort() != sort) {
      throw unexpected(expected);
    }
    return next();
  }

  /** Tells whether the phrase, keywords or symbols with spaces between them, comes next. */
  boolean at(String phrase) {
    String[] words = phrase.split(" ", -1);
    return IntStream.range(0, words.length).allMatch(i -> peek(i).is(words[i]));
  }

  boolean accept(String phrase) {
    boolean found = at(phrase);
    if (found) {
      position += phrase.split(" ", -1).length;
    }
    return found;
  }

  /** Takes the first of the phrases that comes next. */
  Optional<String> acceptAny(String... phrases) {
    for (String phrase : phrases) {
      if (accept(phrase)) {
        return Optional.of(phrase);
      }
    }
    return Optional.empty();
  }

  void expect(String phrase) {
    if (!accept(phrase)) {
      throw unexpected(phrase);
    }
  }

  <T> Optional<T> after(String phrase, Supplier<T> item) {
    return accept(phrase) ? Optional.of(item.get()) : Optional.empty();
  }

  <T> T then(String phrase, Supplier<T> item) {
    expect(phrase);
    return item.get();
  }

  boolean atName() {
    return peek().sort() == Sort.WORD || peek().sort() == Sort.QUOTED_NAME;
  }

  String name() {
    if (!atName()) {
      throw unexpected("a name");
    }
    return next().text();
  }

  List<String> names() {
    return parenthesized(this::name);
  }

  <T> List<T> separated(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(","));
    return items;
  }

  <T> List<T> parenthesized(Supplier<T> item) {
    expect("(");
    if (at(")")) {
      throw unexpected("at least one item");
    }
    return until(")", item);
  }

  /** Reads a list up to and including its closing symbol. A comma may follow the last item. */
  <T> List<T> until(String close, Supplier<T> item) {
    List<T> items = new ArrayList<>();
    while (!accept(close)) {
      items.add(item.get());
      if (!at(close) && !accept(",")) {
        throw unexpected(", or " + close);
      }
    }
    return items;
  }

  Failure unexpected(String expected) {
    return peek()
        .error("Unexpected token '%s': the sandbox expected %s".formatted(peek().text(), expected));
  }
}
