package ptahydb.engine.lint;

import java.util.ArrayList;
import java.util.List;
import ptahydb.kernel.yql.Statement;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlText;

/** The comments in which Ptah looks for the directives of a statement. */
public final class LeadingComments {
  private LeadingComments() {}

  /**
   * Those right above the statement: after the line on which the one before it ends, and with no
   * blank line below them.
   *
   * @param previousLine the line of the previous statement's semicolon, or zero
   */
  public static List<String> of(Statement statement, int previousLine) {
    YqlText text = statement.terminator().source();
    List<String> comments = new ArrayList<>();
    int below = statement.line();
    for (Token comment : statement.comments().reversed()) {
      if (comment.start() > statement.start()) {
        continue;
      }
      int line = text.line(comment.start());
      if (line <= previousLine || text.line(comment.end()) < below - 1) {
        break;
      }
      comments.add(comment.text());
      below = line;
    }
    return comments.reversed();
  }
}
