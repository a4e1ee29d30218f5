package ptahydb.engine.script;

import java.util.Optional;
import ptahydb.engine.source.yql.Paths;
import ptahydb.engine.statement.Action;
import ptahydb.engine.statement.Command;
import ptahydb.engine.statement.Reading;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Splitter;
import ptahydb.kernel.yql.Statement;
import ptahydb.kernel.yql.YqlFault;
import ptahydb.kernel.yql.YqlText;

/**
 * A statement that YDB runs as a build, which goes on when its client leaves: an index added to a
 * table, or a column added with a default.
 *
 * @param table as written, under the query's TablePathPrefix
 * @param index empty for a column
 */
public record BuildStatement(String table, String index) {
  /** The build of a query of one scheme statement, if that is all the statement does. */
  public static Optional<BuildStatement> in(String yql) {
    try {
      String prefix = "";
      Optional<Statement> alter = Optional.empty();
      for (Statement statement : new Splitter(YqlText.of(yql)).stream().toList()) {
        Cursor in = statement.cursor();
        if (in.accept("PRAGMA", "TABLEPATHPREFIX")) {
          prefix = Paths.prefix(in);
        } else if (in.sees("ALTER", "TABLE")) {
          alter = Optional.of(statement);
        }
      }
      return alter.isPresent() ? read(prefix, alter.get()) : Optional.empty();
    } catch (YqlFault _) {
      // A prefix that is computed, say: the server judges the statement, and no build is looked
      // for.
      return Optional.empty();
    }
  }

  private static Optional<BuildStatement> read(String prefix, Statement statement) {
    if (!(Reading.of(statement).command() instanceof Command.AlterTable change)
        || change.actions().size() != 1
        || change.table().startsWith("$")) {
      return Optional.empty();
    }
    String table = Paths.under(prefix, change.table());
    return switch (change.actions().getFirst()) {
      case Action.AddIndex index when !index.name().startsWith("$") ->
          Optional.of(new BuildStatement(table, index.name()));
      case Action.AddColumn column when column.hasDefault() ->
          Optional.of(new BuildStatement(table, ""));
      default -> Optional.empty();
    };
  }
}
