package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;

import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Command;

record KeyTooWide(int limit) implements Rule {
  @Override
  public void before(Step step, Report report) {
    if (step.command() instanceof Command.CreateTable creation && creation.key().size() > limit) {
      report
          .about(creation.table())
          .say(
              "the key of table %s has %s columns, and YDB will refuse more than %s; key the table"
                  + " by fewer, or by a hash of them",
              name(creation.table()), number(creation.key().size()), number(limit));
    }
  }
}
