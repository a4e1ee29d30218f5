package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;

import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Action;

record UnknownFamily() implements Rule {
  @Override
  public void beforeAction(Step step, Action action, Report report) {
    String family = action.usedFamily();
    if (!family.isEmpty() && step.table().lacksFamily(family)) {
      report
          .about(step.head().name())
          .say(
              "table %s has no column family %s, so YDB will create one that cannot be dropped;"
                  + " correct the name, or write ADD FAMILY first",
              name(step.head().name()), name(family));
    }
  }
}
