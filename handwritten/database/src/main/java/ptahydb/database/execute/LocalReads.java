package ptahydb.database.execute;

import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import ptahydb.database.connection.Connection;
import ptahydb.database.session.Session;
import ptahydb.engine.script.ReadOnlyQuery;
import ptahydb.engine.source.yql.Paths;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.wire.ydb.scheme.Entry;

/**
 * The half of the read-only proof that the catalog gives: all that a query reads is stored in this
 * database, or in this dev realm. A read-only transaction alone would still fetch an external
 * table's files.
 */
public final class LocalReads {
  private static final int MAX_OBJECTS = 1_000;

  private LocalReads() {}

  /** Refuses a query that it cannot prove. What changes in the catalog afterwards is not seen. */
  public static void prove(Session session, String yql) {
    Connection connection = session.connection();
    String database = connection.database();
    Deque<String> pending = new ArrayDeque<>();
    ReadOnlyQuery.sources(yql)
        .forEach(path -> pending.add(Paths.under(session.root() + "/", path)));
    Set<String> seen = new HashSet<>();
    while (!pending.isEmpty()) {
      String absolute = pending.remove();
      if (!seen.add(absolute)) {
        continue;
      }
      if (seen.size() > MAX_OBJECTS) {
        throw Refusal.unsupported(
            "a read-only query reads at most %s tables and views", number(MAX_OBJECTS));
      }
      SchemePath path = SchemePath.of(Paths.relative(session.root(), absolute));
      path.validate();
      Entry entry = connection.describePath(absolute).orElseThrow(() -> undescribed(path));
      switch (entry.getType()) {
        case TABLE, COLUMN_TABLE, SYS_VIEW -> {}
        case VIEW -> {
          String query =
              connection.describeView(absolute).orElseThrow(() -> undescribed(path)).getQueryText();
          Refusal.concerning(Reason.of("view %s", path), () -> ReadOnlyQuery.sourcesOfView(query))
              .forEach(source -> pending.add(Paths.under(database + "/", source)));
        }
        default ->
            throw Refusal.unsupported(
                "the query reads %s, an entry of type %s; a read-only query reads only tables and views of this database",
                path, term(entry.getType().name()));
      }
    }
  }

  private static Refusal undescribed(SchemePath path) {
    return Refusal.precondition(
        "the query reads %s, which does not exist or is not visible to this user", path);
  }
}
