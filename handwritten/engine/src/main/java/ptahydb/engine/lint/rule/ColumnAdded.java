package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;

import java.util.Optional;
import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Action;
import ptahydb.engine.statement.Command;
import ptahydb.generated.Capability;

record ColumnAdded(Target target) implements Rule {
  @Override
  public void before(Step step, Report report) {
    if (!(step.command() instanceof Command.AlterTable change)) {
      return;
    }
    Optional<Need> unmet = Need.unmet(step, target, Capability.ADD_COLUMN_WITH_DEFAULT);
    if (unmet.isPresent()) {
      report.say(
          "YDB will refuse the DEFAULT of new column %s, because the target lacks %s; add a"
              + " nullable column with no default, then fill it with UPDATE",
          name(unmet.get().object()), unmet.get().capability());
      return;
    }
    change.each(Action.AddColumn.class).stream()
        .filter(column -> column.notNull() && !column.hasDefault())
        .findFirst()
        .ifPresent(column ->
            report.say(
                "YDB will refuse new column %s, even on an empty table, because it is NOT NULL with"
                    + " no default; leave NOT NULL out, or give a DEFAULT where the target has %s",
                name(column.name()), Capability.ADD_COLUMN_WITH_DEFAULT));
  }
}
