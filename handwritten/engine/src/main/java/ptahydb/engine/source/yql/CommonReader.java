package ptahydb.engine.source.yql;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import ptahydb.engine.common.Comment;
import ptahydb.engine.source.yql.YqlSchema.Origin;
import ptahydb.kernel.Reason;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;

/** The views and the comments of a load of YQL. */
public final class CommonReader {

  /** A view, whose comment is among the load's. */
  public record DeclaredView(SchemePath path, String query, Origin origin) {}

  private final Map<SchemePath, DeclaredView> views = new LinkedHashMap<>();
  private final Map<Subject, String> comments = new HashMap<>();

  public Collection<DeclaredView> views() {
    return views.values();
  }

  /** Empty for a subject that has none. */
  public String comment(Subject subject) {
    return comments.getOrDefault(subject, "");
  }

  /** Reads what follows the name of a CREATE VIEW. */
  void createView(SchemePath path, Cursor in, Paths paths, Origin origin) {
    if (!paths.prefix().isEmpty()) {
      throw YqlFault.unsupported(
          in.peek(),
          "view %s would be created without this file's TablePathPrefix; declare it in a file that has none",
          path);
    }
    if (in.accept("WITH")) {
      // YDB takes a single option without parentheses too.
      boolean listed = in.accept("(");
      if (!in.accept("SECURITY_INVOKER") || (in.accept("=") && !in.accept("TRUE"))) {
        throw YqlFault.unsupported(in.peek(), "a view takes only security_invoker = TRUE");
      }
      if (listed) {
        in.expect(")");
      }
    }
    in.expect("AS");
    Token first = in.take();
    while (!in.atEnd()) {
      in.take();
    }
    views.putIfAbsent(
        path, new DeclaredView(path, origin.text().slice(first.start(), origin.end()), origin));
  }

  /** Reads what follows {@code COMMENT ON}. A later comment takes the place of an earlier one. */
  void comment(Cursor in, Paths paths, String database, Map<SchemePath, TableDraft> tables) {
    Token start = in.peek();
    Comment comment = CommentStatement.read(in, paths.prefix()).in(database);
    Subject subject = comment.subject();
    Optional<TableDraft> table = Optional.ofNullable(tables.get(subject.path()));
    boolean declared =
        switch (subject.kind()) {
          case Subject.VIEW -> views.containsKey(subject.path());
          case Subject.COLUMN -> table.flatMap(one -> one.column(subject.part())).isPresent();
          case Subject.INDEX -> table.filter(one -> one.hasCommonIndex(subject.part())).isPresent();
          default -> table.isPresent();
        };
    if (!declared) {
      throw new YqlFault(
          YqlFault.Code.UNDECLARED,
          start,
          subject.kind().equals(Subject.INDEX)
              ? Reason.of(
                  "COMMENT ON names %s, and no statement before it creates such a sync, async or unique index",
                  subject)
              : Reason.of("COMMENT ON names %s, which no statement before it creates", subject));
    }
    comments.put(subject, comment.text());
  }
}
