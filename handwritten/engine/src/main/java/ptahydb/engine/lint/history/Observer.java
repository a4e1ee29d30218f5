package ptahydb.engine.lint.history;

import ptahydb.engine.statement.Action;

/** Watches the replay of one file. Each call sees the history as it stands at that moment. */
public interface Observer {
  default void before(Step step) {}

  /** Before each clause of an ALTER TABLE, with the earlier clauses applied. */
  default void beforeAction(Step step, Action action) {}

  default void after(Step step) {}

  default void atEnd() {}
}
