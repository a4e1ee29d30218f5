package ptahydb.engine.lint.rule;

import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Action;

/** The check of one rule over one file. The hooks are those of {@link Observer}. */
public interface Rule {
  default void before(Step step, Report report) {}

  default void beforeAction(Step step, Action action, Report report) {}

  default void after(Step step, Report report) {}
}
