package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import ptahydb.engine.lint.history.Partitioning;
import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Command;

record MinimumReset() implements Rule {
  @Override
  public void before(Step step, Report report) {
    if (step.command() instanceof Command.AlterTable change
        && Partitioning.enablesSplitting(change.options())
        && !change.options().has(Partitioning.MINIMUM)
        && !step.table().partitioning().hasMinimumOfOne()) {
      report
          .about(change.table())
          .say(
              "turning splitting on will put the minimum partition count of table %s back to 1;"
                  + " set %s in the same statement",
              name(change.table()), term(Partitioning.MINIMUM));
    }
  }
}
