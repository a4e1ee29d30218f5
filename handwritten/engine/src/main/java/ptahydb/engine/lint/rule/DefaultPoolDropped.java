package ptahydb.engine.lint.rule;

import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Head;
import ptahydb.engine.statement.ObjectKind;

record DefaultPoolDropped() implements Rule {
  @Override
  public void before(Step step, Report report) {
    if (step.head().is(Head.Verb.DROP, ObjectKind.RESOURCE_POOL)
        && step.head().name().equals("default")) {
      report.say(
          "every query of the database will fail without the pool default; change it with ALTER"
              + " RESOURCE POOL instead");
    }
  }
}
