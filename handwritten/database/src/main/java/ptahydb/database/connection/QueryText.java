package ptahydb.database.connection;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tech.ydb.proto.ValueProtos.TypedValue;
import tech.ydb.proto.ValueProtos.Value;

/** Puts a query of the provider's own together. Every value travels as a parameter. */
public final class QueryText {
  private final StringBuilder declarations = new StringBuilder();
  private final StringBuilder statements = new StringBuilder();
  private final Map<String, TypedValue> parameters = new HashMap<>();
  private int selects;

  /** Declares a parameter, and returns its name. */
  public String bind(Parameter value) {
    String name = "$p" + (parameters.size() + 1);
    parameters.put(name, value.typed());
    declarations.append(value.declaration(name)).append('\n');
    return name;
  }

  /** Adds a statement that returns nothing. */
  public void add(String statement) {
    statements.append(statement).append(";\n");
  }

  /** Adds a SELECT, and returns what finds its rows among the results. */
  public Function<Results, List<Value>> select(String select) {
    add(select);
    int index = selects++;
    return results -> results.set(index).getRowsList();
  }

  public Query query() {
    return new Query(declarations.toString() + statements, Map.copyOf(parameters));
  }
}
