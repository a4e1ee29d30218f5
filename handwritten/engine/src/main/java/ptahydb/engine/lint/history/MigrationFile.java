package ptahydb.engine.lint.history;

import java.util.List;
import java.util.function.Supplier;
import ptahydb.kernel.yql.Statement;

/**
 * A file and its place in the directory.
 *
 * @param version zero for a file that has no place in the order of versions
 * @param statements read when the replay reaches the file, so that few are held as tokens at once
 */
public record MigrationFile(long version, Half half, Supplier<List<Statement>> statements) {
  /** Which half of a migration a file is. */
  public enum Half {
    UP,
    DOWN,
    NEITHER
  }
}
