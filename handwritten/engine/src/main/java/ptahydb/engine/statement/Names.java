package ptahydb.engine.statement;

import java.util.ArrayList;
import java.util.List;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;

/** Takes names as people write them, and remembers those they wrote as strings. */
final class Names {
  private final List<String> doubleQuoted = new ArrayList<>();

  static boolean takeGuard(Cursor in) {
    return in.accept("IF", "EXISTS") || in.accept("IF", "NOT", "EXISTS");
  }

  /** A name without its quotes, a named expression as written, or empty when neither is next. */
  String take(Cursor in) {
    Token token = in.peek();
    if (in.atEnd()
        || !(token.isName() || token.kind() == Token.Kind.PARAMETER || token.isDoubleQuoted())) {
      return "";
    }
    in.take();
    String name = token.value().filter(text -> !text.isBlank()).orElseGet(token::text);
    if (token.isDoubleQuoted()) {
      doubleQuoted.add(name);
    }
    return name;
  }

  /** A name with the cluster that may lead it. */
  String takePath(Cursor in) {
    String first = take(in);
    return in.accept(".") ? first + "." + take(in) : first;
  }

  /** The names of {@code (a, b)}, or none when no list is next. */
  List<String> takeList(Cursor in) {
    return in.group().parts().stream().map(this::take).toList();
  }

  List<String> doubleQuoted() {
    return doubleQuoted;
  }
}
