package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;

import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Action;
import ptahydb.engine.statement.Command;

record TooManyColumns(int limit) implements Rule {
  @Override
  public void after(Step step, Report report) {
    if (step.command() instanceof Command.OnTable change
        && step.table().isRowTable()
        && step.table().columns().size() > limit
        && !change.each(Action.AddColumn.class).isEmpty()) {
      report
          .about(change.table())
          .say(
              "table %s would have %s columns, and YDB will refuse more than %s; move some to a"
                  + " second table with the same key, or into one JsonDocument column",
              name(change.table()), number(step.table().columns().size()), number(limit));
    }
  }
}
