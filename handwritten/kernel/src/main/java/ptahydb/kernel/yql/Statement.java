package ptahydb.kernel.yql;

import java.util.List;

/**
 * One statement of a text.
 *
 * @param tokens its significant tokens, at least one, without the terminator
 * @param terminator its semicolon, or the end of the text
 * @param comments the comments and settings between the statement before it and its terminator
 */
public record Statement(List<Token> tokens, Token terminator, List<Token> comments) {
  /** Where its first token starts. */
  public int start() {
    return tokens.getFirst().start();
  }

  /** Where its last token ends. */
  public int end() {
    return tokens.getLast().end();
  }

  /** The statement as written, from its first token to its last. */
  public String text() {
    return terminator.source().slice(start(), end());
  }

  /** Whether it runs nothing and only sets or names something for the statements after it. */
  public boolean isDefinition() {
    Token first = tokens.getFirst();
    return first.kind() == Token.Kind.PARAMETER
        || first.is("PRAGMA")
        || first.is("DECLARE")
        || first.is("DEFINE")
        || first.is("IMPORT");
  }

  /** The line of its first token. */
  public int line() {
    return terminator.source().line(start());
  }

  /** The tokens in upper case, but for the quoted ones. */
  public List<String> words() {
    return tokens.stream().map(Token::word).toList();
  }

  public List<String> sourceWords() {
    return tokens.stream().map(Token::text).toList();
  }

  /** The words, with one space wherever white space or a comment stood between two. */
  public String canonical() {
    var canonical = new StringBuilder();
    int previousEnd = start();
    for (Token token : tokens) {
      canonical.append(token.start() > previousEnd ? " " : "").append(token.word());
      previousEnd = token.end();
    }
    return canonical.toString();
  }

  public Cursor cursor() {
    return new Cursor(tokens, terminator);
  }
}
