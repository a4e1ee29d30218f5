package ptahydb.engine.family.replication;

import ptahydb.generated.Transfer;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;

/** A transfer's lambda, which is YQL that goes into a statement as it is written. */
final class Lambdas {
  private Lambdas() {}

  /** Takes {@code (...) -> {...}} or {@code (...) -> (...)}, and gives its text byte for byte. */
  static String read(Cursor in) {
    Token first = in.peek();
    bracketed(in, "(", ")");
    in.expect("-", ">");
    Token last = in.sees("{") ? bracketed(in, "{", "}") : bracketed(in, "(", ")");
    return first.source().slice(first.start(), last.end());
  }

  private static Token bracketed(Cursor in, String opening, String closing) {
    in.expect(opening);
    in.until();
    Token last = in.peek();
    in.expect(closing);
    return last;
  }

  /**
   * Whether the text is one lambda and nothing else, so that it cannot end or extend its statement.
   */
  static boolean isInline(String text) {
    try {
      return read(Cursor.of(text)).equals(text.strip());
    } catch (YqlFault _) {
      return false;
    }
  }

  static String yql(String text) {
    if (!isInline(text)) {
      throw Refusal.invalid(
          "invalid %s: it takes one lambda, written inline as ($msg) -> { ... }, with nothing after it",
          Transfer.USING);
    }
    return text.strip();
  }
}
