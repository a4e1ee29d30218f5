package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;

import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Head;
import ptahydb.engine.statement.ObjectKind;

record BackupsDropped() implements Rule {
  @Override
  public void before(Step step, Report report) {
    if (step.head().is(Head.Verb.DROP, ObjectKind.BACKUP_COLLECTION)) {
      report.say(
          "every backup in collection %s will be deleted, and a 25.1 server will stop; retire a"
              + " collection outside migrations",
          name(step.head().name()));
    }
  }
}
