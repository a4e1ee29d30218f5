package ptahydb.engine.source.yql;

import java.util.Optional;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Splitter;
import ptahydb.kernel.yql.Statement;
import ptahydb.kernel.yql.YqlText;

/**
 * The only statement of a query that runs something.
 *
 * @param prefix the query's TablePathPrefix, ready to stand before a path
 */
public record LoneStatement(Statement statement, String prefix) {

  /** Nothing when the query runs several statements, or none, or has a prefix after its one. */
  public static Optional<LoneStatement> in(String query) {
    String prefix = "";
    Optional<Statement> found = Optional.empty();
    var splitter = new Splitter(YqlText.of(query));
    for (var next = splitter.next(); next.isPresent(); next = splitter.next()) {
      Cursor in = next.get().cursor();
      boolean prefixes = in.accept("PRAGMA", "TABLEPATHPREFIX");
      if (found.isPresent() && (prefixes || !next.get().isDefinition())) {
        return Optional.empty();
      } else if (prefixes) {
        prefix = Paths.prefix(in);
      } else if (!next.get().isDefinition()) {
        found = next;
      }
    }
    return found.isPresent()
        ? Optional.of(new LoneStatement(found.get(), prefix))
        : Optional.empty();
  }
}
