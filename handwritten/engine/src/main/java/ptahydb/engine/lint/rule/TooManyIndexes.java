package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;

import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Action;
import ptahydb.engine.statement.Command;

record TooManyIndexes(int limit) implements Rule {
  @Override
  public void after(Step step, Report report) {
    if (step.command() instanceof Command.OnTable change
        && step.table().isRowTable()
        && step.table().indexes().size() > limit
        && !change.each(Action.AddIndex.class).isEmpty()) {
      report
          .about(change.table())
          .say(
              "table %s would have %s indexes, and YDB will refuse more than %s; drop one first",
              name(change.table()), number(step.table().indexes().size()), number(limit));
    }
  }
}
