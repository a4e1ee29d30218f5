package ptahydb.database.connection;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ptahydb.kernel.yql.Lexer;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlText;
import tech.ydb.proto.ValueProtos.TypedValue;

/** A text with the values of its parameters, which are named with their dollar sign. */
public record Query(String yql, Map<String, TypedValue> parameters) {
  public static Query of(String yql) {
    return new Query(yql, Map.of());
  }

  /**
   * Binds arguments to {@code $p1}, {@code $p2} and so on. Those that the text does not declare are
   * declared on its first line, so that its line numbers stay true.
   */
  public static Query of(String yql, List<Parameter> arguments) {
    Set<String> declared = new HashSet<>();
    var lexer = new Lexer(YqlText.of(yql));
    for (Token token = lexer.nextSignificant();
        token.kind() != Token.Kind.END;
        token = lexer.nextSignificant()) {
      if (token.is("DECLARE")) {
        declared.add(lexer.nextSignificant().text());
      }
    }
    var head = new StringBuilder();
    Map<String, TypedValue> parameters = new HashMap<>();
    for (Parameter argument : arguments) {
      String name = "$p" + (parameters.size() + 1);
      parameters.put(name, argument.typed());
      if (!declared.contains(name)) {
        head.append(argument.declaration(name)).append(' ');
      }
    }
    return new Query(head + yql, parameters);
  }
}
