package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;

import ptahydb.engine.analysis.Safety;
import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.ObjectKind;

record CheckpointsDiscarded() implements Rule {
  @Override
  public void before(Step step, Report report) {
    if (step.head().defines(ObjectKind.STREAMING_QUERY)
        && Safety.of(step.head()).impact() == Safety.Impact.DESTRUCTIVE) {
      report.say(
          "streaming query %s will lose its checkpoints, and no down file brings them back; to keep"
              + " them, create the new text under another name",
          name(step.head().name()));
    }
  }
}
