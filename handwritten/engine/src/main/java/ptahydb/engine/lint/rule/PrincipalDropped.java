package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;

import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Head;
import ptahydb.engine.statement.ObjectKind;

record PrincipalDropped() implements Rule {
  @Override
  public void before(Step step, Report report) {
    Head head = step.head();
    if (head.is(Head.Verb.DROP, ObjectKind.USER) || head.is(Head.Verb.DROP, ObjectKind.GROUP)) {
      report.say(
          "the permissions of %s will stay, and pass to the next user or group of that name; make"
              + " sure that each has been revoked",
          name(head.name()));
    }
  }
}
