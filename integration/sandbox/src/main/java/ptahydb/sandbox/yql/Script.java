package ptahydb.sandbox.yql;

import java.util.List;

/** A parsed query, and whether any of its statements reads or writes a table, or is a BATCH. */
public record Script(
    String text, List<Statement.Located> statements, boolean touchesRows, boolean batch) {

  public static Script parse(String text) {
    return new StatementParser(new Tokens(text)).script(text);
  }

  public boolean changesScheme() {
    return statements.stream().anyMatch(each -> each.statement() instanceof Statement.Scheme);
  }
}
