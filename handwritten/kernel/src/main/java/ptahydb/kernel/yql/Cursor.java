package ptahydb.kernel.yql;

import static ptahydb.kernel.Reason.term;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.CompileTimeConstant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.yql.Token.Kind;

/**
 * A reader's place in a run of significant tokens. Keywords are given in upper case and match any
 * case. What is not as expected throws a {@link YqlFault} at the token found.
 */
public final class Cursor {
  private final List<Token> tokens;
  private final Token after;
  private int at;

  Cursor(List<Token> tokens, Token after) {
    this.tokens = tokens;
    this.after = after;
  }

  /** Reads a text that is a part of one statement, such as a type or a literal. */
  public static Cursor of(String fragment) {
    var splitter = new Splitter(YqlText.of(fragment));
    Statement only = splitter.next().orElse(null);
    if (only == null) {
      return new Cursor(List.of(), new Lexer(YqlText.of("")).next());
    }
    if (only.terminator().kind() != Kind.END) {
      throw YqlFault.syntax(only.terminator(), "a semicolon has no place here");
    }
    return only.cursor();
  }

  public boolean atEnd() {
    return at == tokens.size();
  }

  /** The next token; at the end, the token that follows the run. */
  public Token peek() {
    return peek(0);
  }

  public Token peek(int ahead) {
    return at + ahead < tokens.size() ? tokens.get(at + ahead) : after;
  }

  /** The token that follows the run. */
  public Token after() {
    return after;
  }

  @CanIgnoreReturnValue
  public Token take() {
    if (atEnd()) {
      throw expected("more");
    }
    return tokens.get(at++);
  }

  /** Takes a token of a kind, which the error calls {@code what}. */
  public Token take(Kind kind, @CompileTimeConstant String what) {
    if (atEnd() || peek().kind() != kind) {
      throw expected(what);
    }
    return take();
  }

  /** Whether these keywords or symbols come next. */
  public boolean sees(String... words) {
    if (at + words.length > tokens.size()) {
      return false;
    }
    for (int i = 0; i < words.length; i++) {
      if (!tokens.get(at + i).is(words[i])) {
        return false;
      }
    }
    return true;
  }

  /** Takes these keywords or symbols when all of them come next. */
  @CanIgnoreReturnValue
  public boolean accept(String... words) {
    boolean seen = sees(words);
    at += seen ? words.length : 0;
    return seen;
  }

  public void expect(String... words) {
    for (String word : words) {
      if (!accept(word)) {
        throw notFound(Character.isLetter(word.charAt(0)) ? term(word) : Reason.name(word));
      }
    }
  }

  public void expectEnd() {
    if (!atEnd()) {
      throw YqlFault.syntax(peek(), "%s has no place here", peek());
    }
  }

  /** Takes a bare or a quoted name and gives what it stands for. */
  public String name() {
    if (atEnd() || !peek().isName()) {
      throw expected(peek().kind() == Kind.STRING ? "a name, bare or in backticks" : "a name");
    }
    Token name = take();
    return name.value()
        .filter(text -> !text.isEmpty())
        .orElseThrow(() -> YqlFault.syntax(name, "this name is empty or holds a bad escape"));
  }

  /** Takes a string and gives the bytes it stands for. */
  public byte[] bytes() {
    Token string = take(Kind.STRING, "a string");
    return string
        .bytes()
        .orElseThrow(() -> YqlFault.syntax(string, "this string holds an escape YDB refuses"));
  }

  /** Takes a string and gives the text it stands for. */
  public String string() {
    Token string = peek();
    return Utf8.decode(bytes())
        .orElseThrow(() -> YqlFault.invalid(string, "this string is not valid UTF-8"));
  }

  /** Reads {@code (item, ...)}, which may be empty or end in a comma. */
  public void eachInParentheses(Runnable item) {
    expect("(");
    while (!accept(")")) {
      item.run();
      if (!accept(",") && !sees(")")) {
        throw expected("\",\" or \")\"");
      }
    }
  }

  /** Reads {@code (item, ...)} with at least one item. */
  public <T> List<T> list(Supplier<T> item) {
    if (sees("(", ")")) {
      throw YqlFault.syntax(peek(1), "this list cannot be empty");
    }
    List<T> items = new ArrayList<>();
    eachInParentheses(() -> items.add(item.get()));
    return List.copyOf(items);
  }

  /**
   * Takes the tokens up to the first of the stops outside brackets, or up to a bracket that closes
   * what the cursor is inside, and gives a cursor over them.
   */
  @CanIgnoreReturnValue
  public Cursor until(String... stops) {
    int start = at;
    for (int depth = 0; !atEnd(); at++) {
      Token token = peek();
      if (token.is("(") || token.is("[") || token.is("{")) {
        depth++;
      } else if (token.is(")") || token.is("]") || token.is("}")) {
        if (--depth < 0) {
          break;
        }
      } else if (depth == 0 && token.isAny(stops)) {
        break;
      }
    }
    return new Cursor(tokens.subList(start, at), peek());
  }

  /** Takes the items between commas, each as a cursor of its own. It refuses nothing. */
  public List<Cursor> parts() {
    List<Cursor> parts = new ArrayList<>();
    do {
      Cursor part = until(",");
      if (!part.atEnd()) {
        parts.add(part);
      }
    } while (accept(","));
    return parts;
  }

  /** Takes {@code (...)} and gives a cursor over its inside, which is empty if none comes next. */
  public Cursor group() {
    if (!accept("(")) {
      return new Cursor(List.of(), peek());
    }
    Cursor inside = until();
    accept(")");
    return inside;
  }

  /** Takes all up to and with these words, at any depth, and says whether they were found. */
  public boolean skipPast(String... words) {
    for (; !atEnd(); at++) {
      if (accept(words)) {
        return true;
      }
    }
    return false;
  }

  /** The tokens not yet taken. */
  public List<Token> rest() {
    return tokens.subList(at, tokens.size());
  }

  /** A second cursor at the same place. */
  public Cursor fork() {
    return new Cursor(rest(), after);
  }

  /** The fault of not finding {@code what} next. */
  public YqlFault expected(@CompileTimeConstant String what) {
    return notFound(term(what));
  }

  private YqlFault notFound(Mention wanted) {
    return YqlFault.syntax(peek(), "expected %s, found %s", wanted, peek());
  }
}
