package ptahydb.sandbox.query;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.jdbc.JdbcResultSet;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.value.YqlType;

/**
 * The SQL engine, which filters, joins, groups and sorts. Where its scalar operations differ from
 * YQL's, it calls back into ours. It starts with the first query that needs it.
 */
public final class H2 implements AutoCloseable {
  private static final ScopedValue<List<Function<Value[], Value>>> CALLBACKS =
      ScopedValue.newInstance();

  private final List<Function<Value[], Value>> callbacks = new ArrayList<>();
  private final List<H2Table> tables = new ArrayList<>();
  private @Nullable JdbcConnection connection;

  /** The entry H2 calls for the SQL function YQL. */
  public static Value call(int callback, Value... arguments) {
    return CALLBACKS.get().get(callback).apply(arguments);
  }

  /** Applies a Java function: at once if the arguments are known, and else row by row. */
  Term apply(YqlType type, List<Term> arguments, Function<List<Object>, Object> function) {
    if (arguments.stream().allMatch(Term.Constant.class::isInstance)) {
      return new Term.Constant(
          type, function.apply(arguments.stream().map(this::value).toList()), false);
    }
    callbacks.add(values ->
        H2Values.toH2(
            function.apply(
                IntStream.range(0, values.length)
                    .mapToObj(i -> H2Values.fromH2(arguments.get(i).type(), values[i]))
                    .toList())));
    String call = "YQL(" + (callbacks.size() - 1) + ", " + sql(arguments) + ")";
    return new Term.Computed(type, H2Values.cast(call, type));
  }

  /** Evaluates a term that reads no column. */
  Object value(Term term) {
    return switch (term) {
      case Term.Constant constant -> constant.value();
      case Term.Tuple(List<Term> items) -> items.stream().map(this::value).toList();
      case Term.Computed _, Term.Selection _ -> select("", List.of(term), "").getFirst().getFirst();
    };
  }

  H2Table expose(H2Table.Relation relation) {
    var table = new H2Table(session(), "T" + tables.size(), relation);
    tables.add(table);
    session().addLocalTempTable(table);
    return table;
  }

  List<List<Object>> select(String quantifier, List<Term> items, String clauses) {
    String sql = "SELECT " + quantifier + " " + sql(items) + " " + clauses;
    try {
      return ScopedValue.where(CALLBACKS, callbacks).call(() -> rows(sql, items));
    } catch (SQLException error) {
      for (Throwable cause = error; cause != null; cause = cause.getCause()) {
        if (cause instanceof Failure failure) {
          throw failure;
        }
      }
      throw Failure.unsupported("this query, which H2 refused: " + error.getMessage());
    }
  }

  /** Forgets the tables and callbacks of the query that has ended. */
  void reset() {
    tables.forEach(table -> session().removeLocalTempTable(table));
    tables.clear();
    callbacks.clear();
  }

  static String sql(Collection<Term> terms) {
    return terms.stream().map(Term::sql).collect(joining(", "));
  }

  private List<List<Object>> rows(String sql, List<Term> items) throws SQLException {
    try (Statement statement = connection().createStatement();
        var results = (JdbcResultSet) statement.executeQuery(sql)) {
      List<List<Object>> rows = new ArrayList<>();
      while (results.next()) {
        rows.add(
            IntStream.range(0, items.size())
                .mapToObj(i -> H2Values.fromH2(items.get(i).type(), results.getInternal(i + 1)))
                .toList());
      }
      return rows;
    }
  }

  private SessionLocal session() {
    return (SessionLocal) connection().getSession();
  }

  private JdbcConnection connection() {
    if (connection == null) {
      try {
        connection =
            new JdbcConnection(
                "jdbc:h2:mem:;QUERY_CACHE_SIZE=0;DB_CLOSE_ON_EXIT=FALSE", null, "", "", false);
        try (Statement statement = connection.createStatement()) {
          statement.execute("CREATE ALIAS YQL FOR '" + H2.class.getName() + ".call'");
        }
      } catch (SQLException error) {
        throw new IllegalStateException("H2 did not start", error);
      }
    }
    return connection;
  }

  @Override
  public void close() {
    if (connection != null) {
      session().close();
    }
  }
}
