package ptahydb.engine.analysis;

import java.util.Optional;
import java.util.function.Consumer;
import ptahydb.kernel.yql.Bodies;
import ptahydb.kernel.yql.Lexer;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlText;

/** The tokens of any text as Ptah's lexer knows them. A malformed text is scanned, not refused. */
public final class Scan {
  /** The token types of Ptah's lexer. */
  public enum Kind {
    UNKNOWN,
    STRING,
    COMMENT,
    SEMICOLON,
    WHITESPACE,
    IDENTIFIER,
    OPERATOR
  }

  /** A token by the offset it ends at, with what it stands for when it is a string or a name. */
  public record Scanned(Kind kind, int end, Optional<String> value) {}

  private Scan() {}

  /** Hands over each token in order; {@code head} is false for a range inside a text. */
  public static void each(String text, boolean head, Consumer<Scanned> sink) {
    var lexer = new Lexer(YqlText.of(text), head);
    var bodies = new Bodies();
    for (Token token = lexer.next(); token.kind() != Token.Kind.END; token = lexer.next()) {
      Kind kind = kind(token, token.significant() && bodies.endsStatement(token));
      boolean valued = kind == Kind.STRING || kind == Kind.IDENTIFIER;
      sink.accept(new Scanned(kind, token.end(), valued ? token.value() : Optional.empty()));
    }
  }

  private static Kind kind(Token token, boolean endsStatement) {
    return switch (token.kind()) {
      case SPACE, END -> Kind.WHITESPACE;
      case COMMENT -> Kind.COMMENT;
      case SETTING, STRAY -> Kind.UNKNOWN;
      case WORD, QUOTED_NAME, PARAMETER, NUMBER -> Kind.IDENTIFIER;
      case STRING -> Kind.STRING;
      // Ptah splits at every SEMICOLON, so one inside a body must not be one.
      case SEMICOLON -> endsStatement ? Kind.SEMICOLON : Kind.OPERATOR;
      case SYMBOL -> Kind.OPERATOR;
    };
  }
}
