package ptahydb.engine.table;

import java.util.List;
import ptahydb.kernel.SchemePath;

/**
 * A table as a source writes it, in the terms that all of Ptah's engines share.
 *
 * @param key the ordered key, or empty when the columns marked primary make it
 */
public record TableDeclaration(
    SchemePath path,
    List<Column> columns,
    List<String> key,
    List<Index> indexes,
    List<Unique> uniques) {

  /** A default is a value, which counts when it is not empty or is set, or an expression. */
  public record Column(
      String name,
      String type,
      boolean nullable,
      boolean primary,
      boolean autoIncrement,
      Identity identity,
      String defaultValue,
      boolean defaultSet,
      String defaultExpression) {}

  /** The start and the increment of a Serial as they are written, or empty. */
  public record Identity(String start, String increment) {
    public static final Identity NONE = new Identity("", "");
  }

  public record Index(
      String name, String type, boolean unique, List<String> columns, List<String> cover) {}

  /** A UNIQUE constraint; its name may be empty. */
  public record Unique(String name, List<String> columns, List<String> cover) {}
}
