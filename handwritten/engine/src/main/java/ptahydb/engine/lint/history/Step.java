package ptahydb.engine.lint.history;

import java.util.Optional;
import ptahydb.engine.statement.Command;
import ptahydb.engine.statement.Head;
import ptahydb.engine.statement.Reading;

/**
 * A statement at its place in a replay.
 *
 * @param index of the statement in its file
 * @param prefix the TablePathPrefix in force; an empty text for one that is no plain string
 */
public record Step(
    int index, Reading reading, History history, Optional<String> prefix, Rebuilds.Role rebuild) {
  public Head head() {
    return reading.head();
  }

  public Command command() {
    return reading.command();
  }

  /** What is known, at this moment, of the table that the statement names. */
  public KnownTable table() {
    return history.table(command() instanceof Command.Write write ? write.table() : head().name());
  }
}
