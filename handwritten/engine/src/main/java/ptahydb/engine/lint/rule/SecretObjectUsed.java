package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.term;

import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Head;
import ptahydb.engine.statement.ObjectKind;

record SecretObjectUsed() implements Rule {
  private static final String BY_NAME = "_SECRET_NAME";

  @Override
  public void before(Step step, Report report) {
    Head head = step.head();
    if (head.creates() && head.kind() == ObjectKind.EXTERNAL_DATA_SOURCE) {
      head.options()
          .firstKey(key -> key.endsWith(BY_NAME))
          .ifPresent(key ->
              report.say(
                  "%s names a deprecated secret object, which the database's administrator can"
                      + " read; use CREATE SECRET and write %s",
                  term(key), term(key.replace(BY_NAME, "_SECRET_PATH"))));
    }
  }
}
