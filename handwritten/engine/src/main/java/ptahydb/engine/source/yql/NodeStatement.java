package ptahydb.engine.source.yql;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import ptahydb.generated.CoordinationNode;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Lexer;
import ptahydb.kernel.yql.Splitter;
import ptahydb.kernel.yql.Statement;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;
import ptahydb.kernel.yql.YqlText;

/**
 * One of Ptah's own statements for a coordination node, which YQL has none for.
 *
 * @param path as written, under the query's TablePathPrefix: absolute or relative, and unchecked
 * @param settings those the statement names, each within its own bounds
 */
public record NodeStatement(Verb verb, String path, CoordinationNode settings) {
  /** What the statement does. */
  public enum Verb {
    CREATE,
    ALTER,
    DROP;

    private static Optional<Verb> of(Token token) {
      return Arrays.stream(values()).filter(verb -> token.is(verb.name())).findAny();
    }
  }

  /**
   * The node statement of a query, which must hold only definitions beside it. A query with none is
   * the server's to judge, so it is never refused here.
   */
  public static Optional<NodeStatement> in(String query) {
    var text = YqlText.of(query);
    try {
      return holdsOne(text) ? Optional.of(only(text)) : Optional.empty();
    } catch (YqlFault fault) {
      throw fault.refusal();
    }
  }

  private static boolean holdsOne(YqlText text) {
    var lexer = new Lexer(text);
    Token first = lexer.nextSignificant();
    Token second = lexer.nextSignificant();
    Token third = lexer.nextSignificant();
    while (third.kind() != Token.Kind.END) {
      if (third.is("NODE") && second.is("COORDINATION") && Verb.of(first).isPresent()) {
        return true;
      }
      first = second;
      second = third;
      third = lexer.nextSignificant();
    }
    return false;
  }

  private static NodeStatement only(YqlText text) {
    String prefix = "";
    NodeStatement found = null;
    for (Statement statement : new Splitter(text).stream().toList()) {
      Cursor in = statement.cursor();
      if (in.accept("PRAGMA", "TABLEPATHPREFIX")) {
        if (found != null) {
          throw YqlFault.unsupported(in.peek(), "write TablePathPrefix before the node statement");
        }
        prefix = Paths.prefix(in);
      } else if (!statement.isDefinition()) {
        Optional<Verb> verb = Verb.of(in.take());
        if (found != null || verb.isEmpty() || !in.accept("COORDINATION", "NODE")) {
          throw notAlone();
        }
        found = read(verb.get(), prefix, in);
      }
    }
    return Optional.ofNullable(found).orElseThrow(NodeStatement::notAlone);
  }

  private static NodeStatement read(Verb verb, String prefix, Cursor in) {
    String path = Paths.under(prefix, in.name());
    List<Entry> settings =
        switch (verb) {
          case CREATE -> Settings.with(in);
          case ALTER -> {
            in.expect("SET");
            yield Settings.list(in);
          }
          case DROP -> List.of();
        };
    in.expectEnd();
    return new NodeStatement(
        verb, path, Binder.bind(CoordinationNode.SHAPE, Declaration.mapping(settings)));
  }

  private static Refusal notAlone() {
    return Refusal.invalid(
        "a coordination node statement must stand alone in its query, outside any block or action");
  }
}
