package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;

import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Action;

record ChangefeedBlocksRename() implements Rule {
  @Override
  public void beforeAction(Step step, Action action, Report report) {
    if (action instanceof Action.RenameTable) {
      String table = step.head().name();
      step.table()
          .anyChangefeed()
          .ifPresent(feed ->
              report
                  .about(table)
                  .say(
                      "YDB will refuse to rename table %s while it has changefeed %s; drop its"
                          + " changefeeds first and add them again under the new name",
                      name(table), name(feed)));
    }
  }
}
