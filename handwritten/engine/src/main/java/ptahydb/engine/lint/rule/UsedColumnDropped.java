package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;

import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Action;

record UsedColumnDropped() implements Rule {
  @Override
  public void beforeAction(Step step, Action action, Report report) {
    if (!(action instanceof Action.DropColumn(String column))) {
      return;
    }
    Report aboutColumn = report.about(step.head().name(), column);
    for (var index : step.table().indexes().entrySet()) {
      if (index.getValue().columns().contains(column)
          || index.getValue().cover().contains(column)) {
        aboutColumn.say(
            "YDB will refuse to drop column %s while index %s holds it; write DROP INDEX first",
            name(column), name(index.getKey()));
        return;
      }
    }
    if (step.table().expiresBy(column)) {
      aboutColumn.say(
          "YDB will refuse to drop column %s while the TTL reads it; write RESET (TTL) first",
          name(column));
    }
  }
}
