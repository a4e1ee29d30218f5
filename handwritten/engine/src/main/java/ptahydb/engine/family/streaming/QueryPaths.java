package ptahydb.engine.family.streaming;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ptahydb.engine.source.yql.Paths;
import ptahydb.kernel.Reason;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Lexer;
import ptahydb.kernel.yql.Statement;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlText;

/**
 * The paths that a streaming query reads and writes, as far as its text proves them.
 *
 * @param unproven why it may touch others too, if it may
 */
record QueryPaths(Set<String> paths, Optional<Reason> unproven) {

  static QueryPaths of(String text) {
    var scan = new Scan(QueryBody.tokens(text));
    scan.run();
    return new QueryPaths(scan.paths, scan.unproven);
  }

  private static final class Scan {
    private static final String[] AFTER_SOURCES = {
      ";", "SELECT", "WHERE", "GROUP", "HAVING", "ORDER", "LIMIT", "WINDOW", "USING", "PRESORT",
      "ASSUME"
    };

    private final Cursor in;
    private final Set<String> paths = new LinkedHashSet<>();
    private Optional<Reason> unproven = Optional.empty();
    private String prefix = "";

    /** What each name stands for as a source. A subquery's own are noted where it is written. */
    private final Map<String, List<String>> named = new HashMap<>();

    /** By depth of brackets, whether a comma there brings another source. */
    private final BitSet amongSources = new BitSet();

    private int depth;

    Scan(List<Token> tokens) {
      in = new Statement(tokens, new Lexer(YqlText.of("")).next(), List.of()).cursor();
    }

    void run() {
      boolean opensStatement = true;
      while (!in.atEnd()) {
        if (opensStatement) {
          statementHead(in.fork());
        }
        if (in.accept("IS", "DISTINCT", "FROM") || in.accept("IS", "NOT", "DISTINCT", "FROM")) {
          continue;
        }
        Token token = in.take();
        opensStatement = token.isAny(";", "BEGIN", "{") || (token.is("AS") && in.peek(1).is("="));
        if (token.is(".") && in.peek().isName()) {
          in.take();
        } else if (token.isAny("(", "[", "{")) {
          amongSources.clear(++depth);
        } else if (token.isAny(")", "]", "}")) {
          depth = Math.max(depth - 1, 0);
        } else if (token.isAny(AFTER_SOURCES)) {
          amongSources.clear(depth);
        } else if (token.isAny("INTO", "UPDATE")) {
          source(in.fork(), false);
        } else if (token.isAny("FROM", "JOIN", "PROCESS", "REDUCE")
            || (token.is(",") && amongSources.get(depth))) {
          amongSources.set(depth);
          source(in.fork(), true);
        }
      }
    }

    private void statementHead(Cursor head) {
      if (head.accept("PRAGMA", "TABLEPATHPREFIX")) {
        head.accept("=");
        constants(head.until(";"))
            .filter(values -> values.size() == 1)
            .ifPresentOrElse(
                values -> prefix = values.getFirst().replaceFirst("(?<=[^/])$", "/"),
                () -> doubt(Reason.of("its TablePathPrefix is no constant")));
      } else if (head.accept("USE")) {
        doubt(Reason.of("it says USE"));
      } else if (head.accept("DEFINE", "SUBQUERY")) {
        named.put(head.peek().text(), List.of());
      } else if (head.peek().kind() == Token.Kind.PARAMETER && head.peek(1).is("=")) {
        String name = head.take().text();
        head.take();
        Cursor value = head.until(";");
        Cursor inside = value.fork();
        while (inside.accept("(")) {}
        Optional<List<String>> meaning =
            inside.peek().isAny("SELECT", "FROM", "PROCESS", "REDUCE")
                ? Optional.of(List.of())
                : constants(value);
        meaning.ifPresentOrElse(values -> named.put(name, values), () -> named.remove(name));
      }
    }

    /** The strings of an expression that holds only strings, names for them and lists of those. */
    private Optional<List<String>> constants(Cursor expression) {
      List<String> values = new ArrayList<>();
      for (Token token : expression.rest()) {
        if (token.isQuoted() && token.value().isPresent()) {
          values.add(token.value().get());
        } else if (named.containsKey(token.text())) {
          values.addAll(named.getOrDefault(token.text(), List.of()));
        } else if (!token.isAny("(", ")", "[", "]", ",", "ASLIST")) {
          return Optional.empty();
        }
      }
      return Optional.of(values);
    }

    /** Of {@code source.topic}, only the data source is an object of this database. */
    private void source(Cursor source, boolean reads) {
      source.accept("ANY");
      if (source.atEnd() || source.sees("(") || source.sees("AS_TABLE", "(")) {
        return;
      }
      Token first = source.take();
      Optional<List<String>> written;
      if (reads && first.kind() == Token.Kind.WORD && source.sees("(")) {
        written =
            first.isAny("CONCAT", "CONCAT_STRICT", "EACH", "EACH_STRICT")
                ? constants(source.group())
                : Optional.empty();
      } else if (first.isName()) {
        written = first.value().map(List::of);
      } else {
        written = Optional.ofNullable(named.get(first.text()));
      }
      written.ifPresentOrElse(
          values -> values.forEach(path -> paths.add(Paths.under(prefix, path))),
          () -> doubt(Reason.of("%s stands for paths that its text does not state", first)));
    }

    private void doubt(Reason why) {
      unproven = unproven.or(() -> Optional.of(why));
    }
  }
}
