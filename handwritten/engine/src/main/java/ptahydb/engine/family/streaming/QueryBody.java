package ptahydb.engine.family.streaming;

import java.util.ArrayList;
import java.util.List;
import ptahydb.engine.script.Inputs;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.yql.Bodies;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Lexer;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlText;

/** The statements of a streaming query, which stand between DO BEGIN and END DO. */
final class QueryBody {

  private QueryBody() {}

  /** The line breaks keep a last comment from swallowing the end. */
  static String block(String text) {
    return "DO BEGIN\n" + text + "\nEND DO";
  }

  /** Its significant tokens. Refuses a text that would not stay inside its block. */
  static List<Token> tokens(String text) {
    var lexer = new Lexer(YqlText.of(block(text)));
    var bodies = new Bodies();
    List<Token> tokens = new ArrayList<>();
    for (Token token = lexer.nextSignificant(); ; token = lexer.nextSignificant()) {
      boolean last = token.kind() == Token.Kind.END;
      boolean closed = bodies.endsStatement(token) || !bodies.isOpen();
      if (!token.closed() || (!tokens.isEmpty() && closed != last)) {
        throw Refusal.invalid(
            "its text leaves a quote, a comment or a block open, or closes a block that it did not open");
      }
      if (last) {
        return tokens.subList(2, tokens.size() - 2);
      }
      tokens.add(token);
    }
  }

  static void validate(String text) {
    List<Token> tokens = tokens(text);
    if (tokens.stream().allMatch(token -> token.is(";"))) {
      throw Refusal.invalid("its text holds no statement");
    }
    for (int i = 0; i < tokens.size(); i++) {
      if ((i == 0 || tokens.get(i - 1).isAny(";", "BEGIN"))
          && tokens.get(i).isAny("CREATE", "ALTER", "DROP", "GRANT", "REVOKE")) {
        throw Refusal.invalid("its text takes only data statements, and holds %s", tokens.get(i));
      }
    }
    // Refuses every reference, since no statement that is left takes one.
    var _ = Inputs.namedIn(block(text));
  }

  /** YDB does not keep comments and spaces as they were written. */
  static boolean same(String one, String other) {
    return one.equals(other) || words(one).equals(words(other));
  }

  private static List<String> words(String text) {
    return tokens(text).stream().map(Token::text).toList();
  }

  /** Reads {@code DO BEGIN ... END DO} to the statement's end, and gives what is between. */
  static String read(Cursor in) {
    in.expect("DO");
    Token begin = in.peek();
    in.expect("BEGIN");
    while (in.rest().size() > 2) {
      in.take();
    }
    Token end = in.peek();
    in.expect("END", "DO");
    return begin.source().slice(begin.end(), end.start()).strip();
  }
}
