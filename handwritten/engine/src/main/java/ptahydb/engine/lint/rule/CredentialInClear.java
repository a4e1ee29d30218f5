package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Head;
import ptahydb.engine.statement.ObjectKind;

record CredentialInClear() implements Rule {
  @Override
  public void before(Step step, Report report) {
    Head head = step.head();
    if (head.defines(ObjectKind.ASYNC_REPLICATION) || head.defines(ObjectKind.TRANSFER)) {
      head.options()
          .firstKey(key -> key.equals("PASSWORD") || key.equals("TOKEN"))
          .ifPresent(key ->
              report.say(
                  "everyone who can read this file will have the %s of %s; keep it in a secret and"
                      + " write %s_SECRET_PATH, or %s_SECRET_NAME on a line without secret paths",
                  term(key), name(head.name()), term(key), term(key)));
    }
  }
}
