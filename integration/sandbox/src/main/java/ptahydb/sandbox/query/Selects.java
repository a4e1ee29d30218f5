package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.table.Row;
import ptahydb.sandbox.value.Family;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.YqlType;
import ptahydb.sandbox.yql.Expr;
import ptahydb.sandbox.yql.Select;

/** Turns a SELECT into one for H2. */
final class Selects {

  /** A SELECT whose items a write can still convert to the types of its columns. */
  record Plan(SequencedMap<String, Term> items, String quantifier, String clauses) {
    Plan with(SequencedMap<String, Term> other) {
      return new Plan(other, quantifier, clauses);
    }
  }

  private final H2 h2;
  private final Expressions expressions;
  private final Tables tables;

  Selects(H2 h2, Expressions expressions, Tables tables) {
    this.h2 = h2;
    this.expressions = expressions;
    this.tables = tables;
  }

  Plan plan(Select select) {
    tables.checkSearch(select);
    var sql = new StringBuilder();
    Scope rows = from(select.sources(), select.where(), sql);
    Failure.refuseIf(
        select.sources().isEmpty() && select.where().isPresent(),
        GENERIC_ERROR,
        "Filtering is not allowed without FROM");
    select.where().ifPresent(where -> sql.append(" WHERE ").append(condition(where, rows)));
    Scope scope = aggregates(select) ? groups(select.groupBy(), rows, sql) : rows;
    select.having().ifPresent(having -> sql.append(" HAVING ").append(condition(having, scope)));
    SequencedMap<String, Term> items = items(select, scope);
    orderBy(select.orderBy(), select.distinct() ? Scope.EMPTY : scope, items, sql);
    select.limit().ifPresent(limit -> sql.append(" LIMIT ").append(count(limit)));
    select.offset().ifPresent(offset -> sql.append(" OFFSET ").append(count(offset)));
    return new Plan(items, select.distinct() ? "DISTINCT" : "", sql.toString());
  }

  Term.Selection run(Plan plan) {
    List<Term> terms = List.copyOf(plan.items.values());
    List<List<Object>> rows =
        plan.clauses.isEmpty()
            ? List.of(terms.stream().map(h2::value).toList())
            : h2.select(plan.quantifier, terms, plan.clauses);
    var columns = new LinkedHashMap<String, YqlType>();
    plan.items.forEach((name, term) -> columns.put(name, term.type()));
    return new Term.Selection(
        columns, rows.stream().map(values -> Row.of(columns.keySet(), values)).toList());
  }

  private Scope from(List<Select.Source> sources, Optional<Expr> where, StringBuilder sql) {
    List<Scope.Column> columns = new ArrayList<>();
    for (Select.Source source : sources) {
      H2Table.Relation relation =
          switch (source.origin()) {
            case Select.Stored stored ->
                tables
                    .tree()
                    .find(stored.table(), View.class)
                    .map(view -> derived(run(plan(view.query()))))
                    .orElseGet(() -> tables.read(stored));
            case Select.Union(List<Select> parts) ->
                derived(Term.Selection.union(parts.stream().map(it -> run(plan(it))).toList()));
            case Select.Derived(Expr rows) -> derived(expressions.collection(rows, Scope.EMPTY));
          };
      H2Table table =
          h2.expose(
              where.isPresent() && sources.size() == 1
                  ? new Seek(relation, expressions).narrowed(where.get())
                  : relation);
      String alias = source.alias();
      Failure.refuseIf(
          sources.size() > 1 && alias.isEmpty(),
          GENERIC_ERROR,
          "JOIN: missing correlation name for source");
      // SELECT * lists a source's columns by name.
      for (String name : new TreeSet<>(relation.columns().keySet())) {
        Term column = table.column(name);
        YqlType type = column.type().optionalIf(source.join().equals("LEFT"));
        columns.add(new Scope.Column(alias, name, new Term.Computed(type, column.sql())));
      }
      sql.append(source.join().isEmpty() ? " FROM " : " " + source.join() + " JOIN ")
          .append(table.getName());
      source
          .on()
          .ifPresent(on ->
              sql.append(" ON ")
                  .append(condition(equalities(on), new Scope(columns, Optional.empty()))));
    }
    return new Scope(columns, Optional.empty());
  }

  private static Expr equalities(Expr on) {
    if (on instanceof Expr.Call call && call.function().equals("AND")) {
      call.arguments().forEach(Selects::equalities);
    } else if (!(on instanceof Expr.Call call && call.function().equals("="))) {
      throw new Failure(
              GENERIC_ERROR, "JOIN ON expression must be a conjunction of equality predicates")
          .at(on.at());
    }
    return on;
  }

  private static H2Table.Relation derived(Term term) {
    if (!(term.type() instanceof YqlType.ListOf(YqlType.Struct(var members)))) {
      throw Typing.mismatch("Expected a list of structs as a source of rows", List.of(term));
    }
    List<Row> rows =
        term instanceof Term.Constant(_, List<?> structs, _)
            ? structs.stream().map(struct -> Row.of(members.keySet(), (List<?>) struct)).toList()
            : ((Term.Selection) term).rows();
    return new H2Table.Relation(members, List.of(), (_, _) -> rows.stream());
  }

  private static boolean aggregates(Select select) {
    return !select.groupBy().isEmpty()
        || select.having().isPresent()
        || select.items().stream()
            .anyMatch(item ->
                item instanceof Select.Named named && Expressions.aggregates(named.value()));
  }

  private Scope groups(List<Select.Named> groupBy, Scope rows, StringBuilder sql) {
    List<Scope.Column> keys =
        groupBy.stream()
            .map(key ->
                key.alias().isEmpty() && key.value() instanceof Expr.Name name
                    ? rows.resolve(name)
                    : new Scope.Column("", key.alias(), expressions.term(key.value(), rows)))
            .toList();
    sql.append(" GROUP BY (")
        .append(H2.sql(keys.stream().map(Scope.Column::term).toList()))
        .append(")");
    return new Scope(keys, Optional.of(rows));
  }

  private SequencedMap<String, Term> items(Select select, Scope scope) {
    var items = new LinkedHashMap<String, Term>();
    BiConsumer<String, Term> add =
        (name, term) ->
            Failure.refuseIf(
                items.put(name, term) != null, GENERIC_ERROR, "Duplicate column: " + name);
    for (Select.Item item : select.items()) {
      switch (item) {
        case Select.Named named ->
            add.accept(
                name(named, items.size(), select.sources().size() > 1),
                expressions.term(named.value(), scope));
        case Select.Star(String source) -> {
          List<Scope.Column> columns =
              scope.columns().stream()
                  .filter(column -> source.isEmpty() || column.source().equals(source))
                  .toList();
          Failure.refuseIf(columns.isEmpty(), GENERIC_ERROR, "There are no columns for *");
          columns.forEach(column -> add.accept(column.name(), column.term()));
        }
      }
    }
    return items;
  }

  private static String name(Select.Named item, int position, boolean joined) {
    if (item.alias().isEmpty() && item.value() instanceof Expr.Name column) {
      return joined && !column.source().isEmpty()
          ? column.source() + "." + column.name()
          : column.name();
    }
    return item.alias().isEmpty() ? "column" + position : item.alias();
  }

  private void orderBy(
      List<Select.Order> keys, Scope scope, Map<String, Term> items, StringBuilder sql) {
    String separator = " ORDER BY ";
    for (Select.Order key : keys) {
      Term term =
          expressions.term(
              key.value(), Expressions.aggregates(key.value()) ? scope : scope.with(items));
      Failure.refuseIf(
          term.type().in(Family.DOCUMENT),
          GENERIC_ERROR,
          "Expected comparable type, but got: " + term.type());
      Failure.refuseIf(
          key.value() instanceof Expr.Literal,
          GENERIC_ERROR,
          "Unable to ORDER BY constant expression");
      if (!(term instanceof Term.Constant)) {
        sql.append(separator).append(term.sql()).append(key.descending() ? " DESC" : "");
        separator = ", ";
      }
    }
  }

  private String condition(Expr expr, Scope scope) {
    return Predicates.condition(expressions.term(expr, scope));
  }

  private BigDecimal count(Expr expr) {
    Object count =
        expressions
            .value(expr, Primitive.UINT64)
            .orElseThrow(
                () -> new Failure(GENERIC_ERROR, "LIMIT and OFFSET take a Uint64").at(expr.at()));
    return ((BigDecimal) count).min(Primitive.INT32.max());
  }
}
