package ptahydb.engine.source.yql;

import java.util.Optional;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.YqlFault;

/** A CREATE VIEW or a DROP VIEW without a guard, whose result is therefore known. */
public record ViewStatement(boolean creates, SchemePath path) {

  /** Nothing for any other query, and for a path that is the server's to judge. */
  public static Optional<ViewStatement> in(String query, String database) {
    try {
      return LoneStatement.in(query)
          .flatMap(lone -> {
            Cursor in = lone.statement().cursor();
            boolean creates = in.accept("CREATE", "VIEW");
            if (!(creates || in.accept("DROP", "VIEW")) || in.sees("IF") || in.peek(1).is(".")) {
              return Optional.empty();
            }
            SchemePath path =
                SchemePath.of(Paths.relative(database, Paths.under(lone.prefix(), in.name())));
            path.validate();
            return Optional.of(new ViewStatement(creates, path));
          });
    } catch (YqlFault | Refusal _) {
      return Optional.empty();
    }
  }
}
