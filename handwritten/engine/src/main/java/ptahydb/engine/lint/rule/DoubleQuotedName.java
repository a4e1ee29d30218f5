package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import ptahydb.engine.lint.history.KnownTable;
import ptahydb.engine.lint.history.Step;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Statement;
import ptahydb.kernel.yql.Token;

/**
 * Where a value may stand, a string is taken for a name only if it spells a known column and would
 * be pointless as a string. So no other string is ever quoted in a finding.
 */
record DoubleQuotedName() implements Rule {
  @Override
  public void before(Step step, Report report) {
    Stream.concat(step.reading().doubleQuoted().stream(), columnsAsValues(step).stream())
        .findFirst()
        .ifPresent(name ->
            report.say(
                "YQL will read %s as a string, not as a name; put a name in backticks",
                name(name)));
  }

  private static List<String> columnsAsValues(Step step) {
    Statement statement = step.reading().statement();
    if (statement.tokens().stream().noneMatch(Token::isDoubleQuoted)) {
      return List.of();
    }
    List<Token> suspects = new ArrayList<>();
    KnownTable table = step.table();
    Cursor in = statement.cursor();
    in.until("SELECT");
    if (in.accept("SELECT")) {
      in.accept("DISTINCT");
      in.until("FROM").parts().stream()
          .filter(item -> item.rest().size() == 1)
          .forEach(item -> suspects.add(item.peek()));
      table = step.history().table(in.peek(1).value().orElse(""));
    }
    for (in = statement.cursor(); !in.atEnd(); in.take()) {
      if (in.peek().isAny("WHERE", "AND", "OR", "NOT") && testsConstant(in)) {
        suspects.add(in.peek(1));
      }
    }
    return suspects.stream()
        .filter(Token::isDoubleQuoted)
        .flatMap(token -> token.value().stream())
        .filter(table.columns()::contains)
        .toList();
  }

  /** Whether the token after the next one is compared with a literal, or tested with IS. */
  private static boolean testsConstant(Cursor in) {
    int at = 2;
    while (in.peek(at).isAny("=", "<", ">", "!", "LIKE")) {
      at++;
    }
    Token other = in.peek(at);
    return at == 2
        ? other.is("IS")
        : other.kind() == Token.Kind.STRING
            || other.kind() == Token.Kind.NUMBER
            || other.isAny("TRUE", "FALSE");
  }
}
