package ptahydb.kernel.yql;

import static ptahydb.kernel.Reason.number;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.kernel.Reason;
import ptahydb.kernel.yql.Token.Kind;

/**
 * Cuts a text into statements, one at a time, so that a large text is never held as tokens. It
 * refuses whatever would make the cuts differ from the server's.
 */
public final class Splitter {
  private static final String SETTING_MARK = "--!";
  private static final String DEFAULT_SYNTAX = "syntax_v1";

  private final Lexer lexer;
  private final Bodies bodies = new Bodies();
  private final int tokenLimit;
  private int tokenCount;

  public Splitter(YqlText text) {
    this(text, Integer.MAX_VALUE);
  }

  /** Refuses a text as soon as its statements hold more tokens than the limit. */
  public Splitter(YqlText text, int tokenLimit) {
    this.lexer = new Lexer(text);
    this.tokenLimit = tokenLimit;
  }

  /** The statements not yet read, each cut when the stream asks for it. */
  public Stream<Statement> stream() {
    return Stream.generate(this::next).takeWhile(Optional::isPresent).map(Optional::orElseThrow);
  }

  /** The next statement that holds a token, or nothing at the end of the text. */
  public Optional<Statement> next() {
    List<Token> tokens = new ArrayList<>();
    List<Token> comments = new ArrayList<>();
    while (true) {
      Token token = checked(lexer.nextAfterSpace());
      if (!token.significant()) {
        if (token.kind() != Kind.SPACE) {
          comments.add(token);
        }
      } else if (!bodies.endsStatement(token)) {
        add(tokens, token);
      } else if (!tokens.isEmpty()) {
        return Optional.of(
            new Statement(
                Collections.unmodifiableList(tokens),
                token,
                Collections.unmodifiableList(comments)));
      } else if (token.kind() == Kind.END) {
        return Optional.empty();
      }
    }
  }

  private void add(List<Token> tokens, Token token) {
    if (token.kind() == Kind.END) {
      throw YqlFault.incomplete(
          tokens.getFirst(), "a body in this statement lacks its END DEFINE, END DO or }");
    }
    if (++tokenCount > tokenLimit) {
      throw YqlFault.unsupported(
          token, "the text holds more than %s tokens; split it", number(tokenLimit));
    }
    tokens.add(token);
  }

  private static Token checked(Token token) {
    if (!token.closed()) {
      throw token.kind() == Kind.QUOTED_NAME
          ? YqlFault.incomplete(token, "the name that starts here lacks its closing backtick")
          : YqlFault.incomplete(token, "%s starts here and is never closed", token);
    }
    if (token.kind() == Kind.STRAY) {
      // By its code, since it may be invisible, or look like a space or a quote.
      throw YqlFault.syntax(
          token,
          "YQL takes the character %s only in a string, a comment or a name in backticks",
          Reason.term("U+%04X".formatted(token.text().codePointAt(0))));
    }
    if (!token.significant() && selectsOtherSyntax(token)) {
      throw YqlFault.unsupported(token, "the only --! setting that can be read is --!syntax_v1");
    }
    return token;
  }

  /** A comment further down counts too: a split can move it to the head of a query. */
  private static boolean selectsOtherSyntax(Token comment) {
    int start = comment.start();
    if (comment.end() - start < SETTING_MARK.length()
        || !comment.source().slice(start, start + SETTING_MARK.length()).equals(SETTING_MARK)) {
      return false;
    }
    String setting = comment.text().substring(SETTING_MARK.length()).strip();
    return !setting.equals(DEFAULT_SYNTAX)
        && (comment.kind() == Kind.SETTING
            || setting.startsWith("ansi_lexer")
            || setting.startsWith("syntax_"));
  }
}
