package ptahydb.engine.statement;

import java.util.List;
import ptahydb.kernel.yql.Statement;

/**
 * A statement with all that was read of it.
 *
 * @param doubleQuoted the strings in double quotes that stand where only a name can
 */
public record Reading(Statement statement, Head head, Command command, List<String> doubleQuoted) {
  public static Reading of(Statement statement) {
    Head head = Head.of(statement);
    Command command = new CommandReader(head.names()).read(head, statement.cursor());
    return new Reading(statement, head, command, List.copyOf(head.names().doubleQuoted()));
  }
}
