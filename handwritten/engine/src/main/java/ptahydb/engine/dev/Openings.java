package ptahydb.engine.dev;

import java.util.ArrayList;
import java.util.List;
import ptahydb.kernel.yql.Statement;
import ptahydb.kernel.yql.Token;

/**
 * Cuts a statement at each place where the server could start one inside it. It tracks no nesting,
 * so a body whose end is misjudged hides nothing.
 */
final class Openings {
  private Openings() {}

  /** The statement up to its first body, then each statement of its bodies. */
  static List<Statement> of(Statement statement) {
    List<Token> tokens = statement.tokens();
    List<Statement> pieces = new ArrayList<>();
    int start = 0;
    boolean inSignature = false;
    for (int i = 0; i <= tokens.size(); i++) {
      Token token = i < tokens.size() ? tokens.get(i) : statement.terminator();
      boolean ends = i == tokens.size() || token.kind() == Token.Kind.SEMICOLON;
      boolean opensBody =
          (inSignature && token.is("AS"))
              || (token.is("BEGIN") && i > 0 && tokens.get(i - 1).is("DO"));
      if (ends || opensBody) {
        if (start < i && (start == 0 || !continuesOuter(tokens.get(start)))) {
          pieces.add(new Statement(tokens.subList(start, i), token, List.of()));
        }
        start = i + 1;
        inSignature = false;
      } else if (i == start) {
        inSignature = token.is("DEFINE");
      }
    }
    return pieces;
  }

  /** No statement starts with these, which end a body. */
  private static boolean continuesOuter(Token first) {
    return first.isAny("END", "RETURN", "}");
  }
}
