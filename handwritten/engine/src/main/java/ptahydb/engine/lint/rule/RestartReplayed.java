package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;

import ptahydb.engine.lint.history.Step;

record RestartReplayed() implements Rule {
  @Override
  public void before(Step step, Report report) {
    step.history()
        .serialAlteredBy(step.head())
        .filter(serial -> serial.sequence().restarted() && !step.head().rest().skipPast("RESTART"))
        .ifPresent(serial ->
            report
                .about(serial.table(), serial.column())
                .say(
                    "YDB will repeat the earlier RESTART of this sequence and hand out values that"
                        + " column %s already holds; add RESTART WITH a value above them all",
                    name(serial.column())));
  }
}
