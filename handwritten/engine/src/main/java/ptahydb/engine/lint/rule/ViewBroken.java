package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;

import ptahydb.engine.lint.history.MigrationFile;
import ptahydb.engine.lint.history.Rebuilds;
import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Action;
import ptahydb.engine.statement.Head;
import ptahydb.engine.statement.ObjectKind;

record ViewBroken(Target target) implements Rule {
  @Override
  public void before(Step step, Report report) {
    if (step.head().is(Head.Verb.DROP, ObjectKind.TABLE)) {
      check(step, report);
    }
  }

  @Override
  public void beforeAction(Step step, Action action, Report report) {
    boolean putBack =
        step.rebuild() == Rebuilds.Role.RENAME
            && target.half() == MigrationFile.Half.UP
            && !target.atlas();
    if (action instanceof Action.RenameTable && !putBack) {
      check(step, report);
    }
  }

  private static void check(Step step, Report report) {
    String table = step.head().name();
    step.history()
        .anyViewOf(table)
        .ifPresent(view ->
            report
                .about(table)
                .say(
                    "view %s will stay and fail on every read once table %s is gone from its path;"
                        + " write DROP VIEW first, and create the view again if it is needed",
                    name(view), name(table)));
  }
}
