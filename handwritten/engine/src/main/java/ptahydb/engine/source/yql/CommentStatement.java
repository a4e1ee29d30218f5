package ptahydb.engine.source.yql;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.engine.common.Comment;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Lexer;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlText;

/**
 * Ptah's COMMENT ON, which YQL does not have.
 *
 * @param kind a kind of {@link Subject}
 * @param path as written, under the query's TablePathPrefix: absolute or relative, and unchecked
 * @param part the column or the index, if it is about one
 */
public record CommentStatement(String kind, String path, String part, String text) {

  /** Whether any statement of a query is one. */
  public static boolean isIn(String query) {
    var lexer = new Lexer(YqlText.of(query));
    boolean starts = true;
    for (Token token = lexer.nextSignificant();
        token.kind() != Token.Kind.END;
        token = lexer.nextSignificant()) {
      if (starts && token.is("COMMENT") && lexer.nextSignificant().is("ON")) {
        return true;
      }
      starts = token.kind() == Token.Kind.SEMICOLON || token.is("BEGIN") || token.is("AS");
    }
    return false;
  }

  /** The statement of a query that holds it and only definitions beside it. */
  public static Optional<CommentStatement> of(LoneStatement query) {
    Cursor in = query.statement().cursor();
    return in.accept("COMMENT", "ON") ? Optional.of(read(in, query.prefix())) : Optional.empty();
  }

  /** Reads what follows {@code COMMENT ON}. */
  static CommentStatement read(Cursor in, String prefix) {
    String kind =
        Stream.of(Subject.TABLE, Subject.VIEW, Subject.COLUMN, Subject.INDEX)
            .filter(word -> in.accept(word.toUpperCase(Locale.ROOT)))
            .findFirst()
            .orElseThrow(() -> in.expected("TABLE, VIEW, COLUMN or INDEX"));
    String path = in.name();
    String part = "";
    if (kind.equals(Subject.COLUMN)) {
      in.expect(".");
      part = in.name();
    } else if (kind.equals(Subject.INDEX)) {
      in.expect("ON");
      part = path;
      path = in.name();
    }
    in.expect("IS");
    String text = in.accept("NULL") ? "" : in.string();
    in.expectEnd();
    return new CommentStatement(kind, Paths.under(prefix, path), part, text);
  }

  /** The comment in a database, which is empty when none is known. */
  public Comment in(String database) {
    var comment =
        new Comment(new Subject(kind, SchemePath.of(Paths.relative(database, path)), part), text);
    comment.validate();
    return comment;
  }
}
