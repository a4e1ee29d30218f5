package ptahydb.engine.lint.rule;

import ptahydb.engine.lint.history.Step;
import ptahydb.engine.script.Workload;

/** Follows the actions that its file defines. */
final class MixedQuery implements Rule {
  private final Workload workload = new Workload();

  @Override
  public void before(Step step, Report report) {
    if (Workload.mixes(workload.of(step.reading().statement()))) {
      report.say(
          "YDB will refuse this query whole, because it both changes the schema and reads or writes"
              + " a table; write its statements at the top level of the file");
    }
  }
}
