package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;

import ptahydb.engine.lint.history.Step;
import ptahydb.generated.Capability;

record UniqueIndexAdded(Target target) implements Rule {
  @Override
  public void before(Step step, Report report) {
    Need.unmet(step, target, Capability.UNIQUE_INDEX_ON_EXISTING_TABLE)
        .ifPresent(need ->
            report.say(
                "YDB will refuse unique index %s, because table %s exists already and the target"
                    + " lacks %s; declare the index in CREATE TABLE, or rebuild the table with it",
                name(need.object()), name(need.table()), need.capability()));
  }
}
