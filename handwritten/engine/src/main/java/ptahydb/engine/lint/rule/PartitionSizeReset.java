package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import ptahydb.engine.lint.history.Partitioning;
import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Command;

record PartitionSizeReset() implements Rule {
  @Override
  public void before(Step step, Report report) {
    if (step.command() instanceof Command.AlterTable change
        && change.options().is(Partitioning.BY_SIZE, Partitioning.ENABLED)
        && !change.options().has(Partitioning.SIZE_MB)
        && step.table().partitioning().mayHaveOwnSize()) {
      report
          .about(change.table())
          .say(
              "turning splitting by size on will put the partition size of table %s back to %s MB;"
                  + " set %s in the same statement",
              name(change.table()),
              number(Partitioning.DEFAULT_SIZE_MB),
              term(Partitioning.SIZE_MB));
    }
  }
}
