package ptahydb.engine.analysis;

import java.util.ArrayList;
import java.util.List;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.yql.Splitter;
import ptahydb.kernel.yql.Statement;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;
import ptahydb.kernel.yql.YqlText;

/** Shares a source out among its statements, so that only white space belongs to none. */
public final class Analysis {
  private static final int MAX_TOKENS = 65_536;

  private Analysis() {}

  public static List<AnalyzedStatement> of(String source) {
    if (source.indexOf('\0') >= 0) {
      throw Refusal.invalid("the text holds a NUL character; in a string, write it as \\x00");
    }
    YqlText text = YqlText.of(source);
    List<Statement> statements = statements(text);
    if (statements.isEmpty() && text.trimmedLength() > 0) {
      throw Refusal.invalid("the text holds only comments or semicolons, and no statement");
    }
    List<AnalyzedStatement> analyzed = new ArrayList<>();
    int end = 0;
    for (Statement statement : statements) {
      int start = text.skipSpace(end);
      boolean last = analyzed.size() == statements.size() - 1;
      end = last ? text.trimmedLength() : statement.terminator().end();
      analyzed.add(new AnalyzedStatement(statement, start, end));
    }
    return analyzed;
  }

  private static List<Statement> statements(YqlText text) {
    try {
      List<Statement> statements = new Splitter(text, MAX_TOKENS).stream().toList();
      statements.forEach(statement -> statement.tokens().forEach(Analysis::requireValue));
      return statements;
    } catch (YqlFault fault) {
      throw fault.refusal();
    }
  }

  private static void requireValue(Token token) {
    if (token.isQuoted() && token.bytes().isEmpty()) {
      throw YqlFault.syntax(token, "these quotes hold an escape that YDB refuses");
    }
  }
}
