package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Command;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;

record WholeTableWrite() implements Rule {
  @Override
  public void before(Step step, Report report) {
    if (step.command() instanceof Command.Write write
        && !write.batch()
        && !step.table().isColumnTable()
        && fitsBatch(write)) {
      report
          .about(write.table())
          .say(
              "this will change all of table %s in one transaction, which a concurrent write can"
                  + " abort; from YDB 25.4, BATCH %s does a row table in small transactions",
              name(write.table()), term(write.verb().name()));
    }
  }

  private static boolean fitsBatch(Command.Write write) {
    Cursor in = write.body();
    return switch (write.verb()) {
      case INSERT -> false;
      case DELETE -> in.atEnd();
      case UPDATE -> in.accept("SET") && isPlain(in.rest()) && isIdempotent(in.parts());
    };
  }

  /** A named expression may stand for a subquery, which BATCH refuses. */
  private static boolean isPlain(List<Token> tokens) {
    return tokens.stream()
        .noneMatch(token ->
            token.isAny("WHERE", "SELECT", "RETURNING") || token.kind() == Token.Kind.PARAMETER);
  }

  private static boolean isIdempotent(List<Cursor> assignments) {
    Set<String> written = new HashSet<>();
    Set<String> read = new HashSet<>();
    for (Cursor assignment : assignments) {
      addNames(assignment.until("="), written);
      addNames(assignment, read);
    }
    return Collections.disjoint(written, read);
  }

  private static void addNames(Cursor in, Set<String> names) {
    in.rest().stream().filter(Token::isName).forEach(token -> token.value().ifPresent(names::add));
  }
}
