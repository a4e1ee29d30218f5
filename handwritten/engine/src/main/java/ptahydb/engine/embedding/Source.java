package ptahydb.engine.embedding;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.yql.Lexer;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlText;

/**
 * The table that a generation reads.
 *
 * @param filter the operator's own YQL expression; blank for every row
 */
public record Source(
    SchemePath table,
    List<String> key,
    List<String> inputs,
    Optional<String> version,
    String filter) {

  /** The inputs, then the version. */
  public List<String> fields() {
    return Stream.concat(inputs.stream(), version.stream()).toList();
  }

  /** The filter as one operand, which it cannot reach out of. No refusal quotes it. */
  public String condition() {
    if (filter.isBlank()) {
      return "true";
    }
    // The line feed ends a comment at the filter's end.
    String operand = "(" + filter + "\n)";
    var lexer = new Lexer(YqlText.of(operand));
    int depth = 0;
    do {
      Token token = lexer.nextSignificant();
      if (token.kind() == Token.Kind.END || token.kind() == Token.Kind.SEMICOLON) {
        throw notOneExpression();
      }
      if (token.kind() == Token.Kind.PARAMETER && token.text().matches("\\$p\\d+")) {
        throw Refusal.invalid("the source's filter takes no parameter");
      }
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    } while (depth > 0);
    if (lexer.nextSignificant().kind() != Token.Kind.END) {
      throw notOneExpression();
    }
    return operand;
  }

  private static Refusal notOneExpression() {
    return Refusal.invalid(
        "the source's filter must be one YQL expression, with its brackets, quotes and comments closed and no semicolon");
  }
}
