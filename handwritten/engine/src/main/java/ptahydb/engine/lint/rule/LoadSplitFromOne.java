package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import ptahydb.engine.lint.history.KnownTable;
import ptahydb.engine.lint.history.Partitioning;
import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Command;
import ptahydb.engine.statement.Options;

record LoadSplitFromOne() implements Rule {
  @Override
  public void after(Step step, Report report) {
    if (!(step.command() instanceof Command.OnTable change)) {
      return;
    }
    Options options = change.options();
    KnownTable table = step.table();
    if ((options.has(Partitioning.BY_LOAD) || options.has(Partitioning.MINIMUM))
        && !table.isColumnTable()
        && mergesIntoOne(table)) {
      report
          .about(change.table())
          .ifAtEnd(() -> mergesIntoOne(table))
          .say(
              "table %s splits by load with a minimum of one partition, so a quiet spell can merge"
                  + " it into one and the next peak will wait for splits; set %s above 1",
              name(change.table()), term(Partitioning.MINIMUM));
    }
  }

  private static boolean mergesIntoOne(KnownTable table) {
    return table.partitioning().byLoad() && table.partitioning().hasMinimumOfOne();
  }
}
