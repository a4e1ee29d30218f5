package ptahydb.sandbox.yql;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.table.WriteMode;
import ptahydb.sandbox.value.Bytes;
import ptahydb.sandbox.yql.Token.Sort;
import tech.ydb.proto.YdbIssueMessage.IssueMessage.Position;

/** Reads a query: its pragmas and data statements here, the rest through {@link SchemeParser}. */
final class StatementParser {
  private record Action(
      List<String> parameters, List<Statement.Located> body, boolean touchesRows) {}

  private final Map<String, Action> actions = new HashMap<>();
  private final Tokens in;
  private final ExpressionParser expressions;
  private SchemePath prefix = SchemePath.DATABASE;
  private final StringBuilder pragmas = new StringBuilder();
  private boolean touchesRows;
  private boolean batch;

  StatementParser(Tokens in) {
    this.in = in;
    this.expressions = new ExpressionParser(in, this::select);
  }

  Script script(String text) {
    List<Statement.Located> statements = block();
    if (statements.isEmpty() || in.peek().sort() != Sort.END) {
      throw in.unexpected("a statement");
    }
    return new Script(text, statements, touchesRows, batch);
  }

  /** Reads up to the text's end or an END, with blocks and called actions written out in place. */
  private List<Statement.Located> block() {
    List<Statement.Located> statements = new ArrayList<>();
    while (!atBlockEnd()) {
      Position at = in.peek().at();
      try {
        if (in.accept("PRAGMA")) {
          pragma();
        } else if (in.accept("DEFINE ACTION")) {
          defineAction();
        } else if (in.accept("DO BEGIN")) {
          statements.addAll(block());
          in.expect("END DO");
        } else if (in.accept("DO")) {
          statements.addAll(callAction(at));
        } else if (!in.at(";")) {
          statements.add(new Statement.Located(at, statement()));
        }
      } catch (Failure failure) {
        throw failure.at(at);
      }
      if (!atBlockEnd()) {
        in.expect(";");
      }
    }
    return statements;
  }

  private boolean atBlockEnd() {
    return in.peek().sort() == Sort.END || in.at("END");
  }

  /** An action that is never called touches no table. */
  private void defineAction() {
    String name = variable();
    List<String> parameters = in.then("(", () -> in.until(")", this::variable));
    boolean touchedBefore = touchesRows;
    touchesRows = false;
    List<Statement.Located> body = in.then("AS", this::block);
    in.expect("END DEFINE");
    actions.put(name, new Action(parameters, body, touchesRows));
    touchesRows = touchedBefore;
  }

  private List<Statement.Located> callAction(Position at) {
    Action action = actions.get(variable());
    List<Expr> arguments = in.then("(", () -> in.until(")", this::expression));
    if (action == null || action.parameters.size() != arguments.size()) {
      throw in.peek().error("No action has this name and this number of arguments");
    }
    touchesRows |= action.touchesRows;
    return Stream.concat(
            IntStream.range(0, arguments.size())
                .mapToObj(i -> new Statement.Define(action.parameters.get(i), arguments.get(i)))
                .map(binding -> new Statement.Located(at, binding)),
            action.body.stream())
        .toList();
  }

  private String variable() {
    return in.next(Sort.VARIABLE, "a name with $").text();
  }

  private void pragma() {
    int start = in.position() - 1;
    String name = in.name();
    if (!name.equalsIgnoreCase("TablePathPrefix")) {
      throw Failure.unsupported("PRAGMA " + name);
    }
    Supplier<String> text = () -> Bytes.toText(in.next(Sort.STRING, "a path in quotes").text());
    prefix = SchemePath.of(in.accept("=") ? text.get() : in.parenthesized(text).getLast());
    pragmas.append(in.writtenSince(start)).append(";\n");
  }

  private Statement statement() {
    if (in.peek().sort() == Sort.VARIABLE) {
      String name = in.next().text();
      in.expect("=");
      return new Statement.Define(
          name, in.at("SELECT") ? new Expr.Subquery(in.peek().at(), select()) : expression());
    }
    if (in.accept("DECLARE")) {
      String name = variable();
      return new Statement.Declare(name, in.then("AS", new TypeParser(in)::type));
    }
    if (in.at("SELECT") || in.at("DISCARD SELECT")) {
      boolean discard = in.accept("DISCARD");
      return new Statement.Read(select(), discard);
    }
    if (in.accept("CREATE VIEW")) {
      return createView();
    }
    if (in.accept("DROP VIEW")) {
      boolean ifPresent = in.accept("IF EXISTS");
      return new Statement.DropView(prefix.resolve(in.name()), ifPresent);
    }
    if (in.at("COMMIT") || in.at("ROLLBACK")) {
      throw in.peek().error(in.peek().text() + " not supported inside YDB query");
    }
    if (in.at("BATCH UPDATE") || in.at("BATCH DELETE")) {
      batch = in.accept("BATCH");
    }
    return in.acceptAny("INSERT INTO", "UPSERT INTO", "REPLACE INTO", "UPDATE", "DELETE FROM")
        .map(phrase -> write(WriteMode.valueOf(phrase.split(" ", -1)[0])))
        .or(new AccessParser(in)::statement)
        .orElseGet(() -> new SchemeParser(in, expressions, prefix).statement());
  }

  /** YDB keeps the pragmas, as written, with the query, which is compiled again for each read. */
  private Statement createView() {
    boolean ifAbsent = in.accept("IF NOT EXISTS");
    SchemePath path = prefix.resolve(in.name());
    boolean invoker =
        in.acceptAny(
                "WITH ( security_invoker = TRUE )",
                "WITH security_invoker = TRUE",
                "WITH ( security_invoker )")
            .isPresent();
    in.expect("AS");
    int start = in.position();
    boolean touchedBefore = touchesRows;
    Select query = select();
    touchesRows = touchedBefore;
    return new Statement.CreateView(
        path, ifAbsent, invoker, query, pragmas + in.spacedSince(start));
  }

  private Statement write(WriteMode mode) {
    SchemePath table = table();
    if (!mode.creates() && !in.accept("ON")) {
      List<Select.Item> changes =
          mode == WriteMode.DELETE
              ? List.of()
              : in.then("SET", () -> in.separated(this::assignment));
      return new Statement.WriteMatching(mode, table, changes, in.after("WHERE", this::expression));
    }
    List<String> columns = in.at("(") ? in.names() : List.of();
    if (!columns.isEmpty() && in.accept("VALUES")) {
      return new Statement.WriteValues(
          mode, table, columns, in.separated(() -> in.parenthesized(this::expression)));
    }
    return new Statement.WriteSelected(mode, table, columns, select());
  }

  private Select.Item assignment() {
    String column = in.name();
    return new Select.Named(in.then("=", this::expression), column);
  }

  private Select select() {
    List<Select> parts = new ArrayList<>(List.of(selectCore()));
    while (in.accept("UNION ALL")) {
      parts.add(selectCore());
    }
    // An order and a limit come after the last part only, and apply to the whole.
    List<Select.Order> order =
        in.after("ORDER BY", () -> in.separated(this::order)).orElse(List.of());
    Optional<Expr> limit = in.after("LIMIT", this::expression);
    Optional<Expr> offset = limit.flatMap(_ -> in.after("OFFSET", this::expression));
    return (parts.size() == 1 ? parts.getFirst() : Select.union(parts)).cut(order, limit, offset);
  }

  private Select selectCore() {
    in.expect("SELECT");
    boolean distinct = in.accept("DISTINCT");
    List<Select.Item> items = in.separated(this::item);
    List<Select.Source> sources = in.after("FROM", this::sources).orElse(List.of());
    Optional<Expr> where = in.after("WHERE", this::expression);
    List<Select.Named> groups =
        in.after("GROUP BY", () -> in.separated(this::named)).orElse(List.of());
    Optional<Expr> having = in.after("HAVING", this::expression);
    return new Select(
        distinct,
        items,
        sources,
        where,
        groups,
        having,
        List.of(),
        Optional.empty(),
        Optional.empty());
  }

  private Select.Item item() {
    if (in.accept("*")) {
      return new Select.Star("");
    }
    if (in.peek(1).is(".") && in.peek(2).is("*")) {
      var star = new Select.Star(in.name());
      in.expect(". *");
      return star;
    }
    return named();
  }

  private Select.Named named() {
    return new Select.Named(expression(), alias());
  }

  private String alias() {
    return in.after("AS", in::name).orElse("");
  }

  private Select.Order order() {
    return new Select.Order(expression(), in.acceptAny("ASC", "DESC").orElse("").equals("DESC"));
  }

  private List<Select.Source> sources() {
    List<Select.Source> sources = new ArrayList<>();
    for (var join = Optional.of(""); join.isPresent(); join = join()) {
      Select.Origin origin = origin();
      String alias = alias();
      boolean conditional = !join.get().isEmpty() && !join.get().equals("CROSS");
      Optional<Expr> on =
          conditional ? Optional.of(in.then("ON", this::expression)) : Optional.empty();
      sources.add(new Select.Source(join.get(), origin, alias, on));
    }
    return sources;
  }

  private Optional<String> join() {
    return in.acceptAny("JOIN", "INNER JOIN", "LEFT JOIN", "LEFT OUTER JOIN", "CROSS JOIN")
        .map(phrase -> phrase.equals("JOIN") ? "INNER" : phrase.split(" ", -1)[0]);
  }

  private Select.Origin origin() {
    Position at = in.peek().at();
    if (in.at("(")) {
      return new Select.Derived(expressions.parenthesizedSelect(at));
    }
    if (in.peek().sort() == Sort.VARIABLE) {
      return new Select.Derived(new Expr.Variable(at, in.next().text()));
    }
    if (in.accept("AS_TABLE")) {
      return new Select.Derived(expression());
    }
    return new Select.Stored(table(), in.after("VIEW", in::name).orElse(""));
  }

  private SchemePath table() {
    touchesRows = true;
    return prefix.resolve(in.name());
  }

  private Expr expression() {
    return expressions.expression();
  }
}
