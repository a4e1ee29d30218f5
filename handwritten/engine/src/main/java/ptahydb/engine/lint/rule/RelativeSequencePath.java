package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Head;
import ptahydb.engine.statement.ObjectKind;

record RelativeSequencePath() implements Rule {
  @Override
  public void before(Step step, Report report) {
    String path = step.head().name();
    // YDB's documentation does not say what a prefix does to the path of a sequence.
    if (step.head().is(Head.Verb.ALTER, ObjectKind.SEQUENCE)
        && step.prefix().isEmpty()
        && !path.isEmpty()
        && !path.startsWith("/")
        && !path.startsWith("$")) {
      report.say(
          "YDB will not find sequence %s, because ALTER SEQUENCE takes only an absolute path; start"
              + " it with the database, as in `/local/%s`",
          name(path), term(path));
    }
  }
}
