package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import java.util.Locale;
import java.util.Optional;
import ptahydb.engine.lint.history.KnownTable;
import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Action;
import ptahydb.engine.statement.Command;
import ptahydb.engine.statement.TableElement;
import ptahydb.kernel.yql.Token;

record CommentOrphaned() implements Rule {
  @Override
  public void beforeAction(Step step, Action action, Report report) {
    switch (action) {
      case Action.DropColumn(String name) -> check(step, TableElement.COLUMN, name, report);
      case Action.DropIndex(String name) -> check(step, TableElement.INDEX, name, report);
      case Action.RenameIndex(String name, _) -> check(step, TableElement.INDEX, name, report);
      default -> {}
    }
  }

  private static void check(Step step, TableElement kind, String name, Report report) {
    KnownTable table = step.table();
    var part = new Command.Part(kind, name);
    Optional<Token> comment = table.comment(part);
    if (comment.isPresent()) {
      report
          .about(step.head().name())
          .ifAtEnd(() -> table.comment(part).equals(comment))
          .say(
              "the comment of %s %s will stay on table %s under that name; remove it with COMMENT"
                  + " ON %s ... IS NULL",
              term(kind.name().toLowerCase(Locale.ROOT)),
              name(name),
              name(step.head().name()),
              term(kind.name()));
    }
  }
}
