package ptahydb.sandbox.yql;

import java.util.List;
import java.util.Optional;
import ptahydb.sandbox.scheme.SchemePath;

/** A SELECT. */
public record Select(
    boolean distinct,
    List<Select.Item> items,
    List<Select.Source> sources,
    Optional<Expr> where,
    List<Select.Named> groupBy,
    Optional<Expr> having,
    List<Select.Order> orderBy,
    Optional<Expr> limit,
    Optional<Expr> offset) {

  /** What UPDATE and DELETE read: some items of the rows of one table that match. */
  public static Select of(List<Item> items, SchemePath path, Optional<Expr> where) {
    Optional<Expr> none = Optional.empty();
    var table = new Source("", new Stored(path, ""), "", none);
    return new Select(false, items, List.of(table), where, List.of(), none, List.of(), none, none);
  }

  static Select union(List<Select> parts) {
    Optional<Expr> none = Optional.empty();
    var all = new Source("", new Union(parts), "", none);
    return new Select(
        false, List.of(new Star("")), List.of(all), none, List.of(), none, List.of(), none, none);
  }

  Select cut(List<Order> order, Optional<Expr> rows, Optional<Expr> skipped) {
    return new Select(distinct, items, sources, where, groupBy, having, order, rows, skipped);
  }

  /** An entry of the select list. */
  public sealed interface Item {}

  /** Every column of one source, or of all when the alias is empty. */
  public record Star(String source) implements Item {}

  /** An expression with its alias, or an empty one. */
  public record Named(Expr value, String alias) implements Item {}

  /** An ORDER BY entry. */
  public record Order(Expr value, boolean descending) {}

  /** A FROM entry. Its join is INNER, LEFT or CROSS, and empty for the first. */
  public record Source(String join, Origin origin, String alias, Optional<Expr> on) {}

  /** Where the rows of a source come from. */
  public sealed interface Origin {}

  /** A table, read through an index unless that name is empty. */
  public record Stored(SchemePath table, String index) implements Origin {}

  /** The rows of several SELECTs, whose columns UNION ALL pairs by name. */
  public record Union(List<Select> parts) implements Origin {}

  /** A subquery, a variable that names one, or the list of structs given to AS_TABLE. */
  public record Derived(Expr rows) implements Origin {}
}
