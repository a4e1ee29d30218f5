package ptahydb.engine.analysis;

import ptahydb.engine.statement.Head;
import ptahydb.kernel.yql.Statement;

/** A statement with the bytes it answers for: its own, its terminator's and its comments'. */
public record AnalyzedStatement(Statement statement, int start, int end) {
  /** The line the range starts on. */
  public int line() {
    return statement.terminator().source().line(start);
  }

  public Safety safety() {
    return Safety.of(Head.of(statement));
  }
}
