package ptahydb.engine.table;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ptahydb.generated.Capability;
import ptahydb.generated.TypeNames;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.Literal;

/**
 * Converts between a literal and the default of one of Ptah's columns. Ptah holds a value bare when
 * it came from YAML or Go, and in SQL's quotes, perhaps with a cast, when it came from SQL.
 */
public final class ColumnDefaults {
  /** The declared value that stands for no default. */
  public static final String NULL = "NULL";

  private static final Pattern QUOTED = Pattern.compile("(?s)'((?:[^']++|'')*+)'(?:::.+)?");

  private ColumnDefaults() {}

  /**
   * The default that a column's {@code default_value}, {@code default_set} and {@code
   * default_expression} declare.
   *
   * @param notNull whether the column is NOT NULL, as a key column always is
   */
  public static Optional<Literal> compile(
      DeclaredTypes.Resolved column,
      String value,
      boolean set,
      String expression,
      boolean notNull,
      Capabilities target) {
    if (!expression.isBlank()) {
      throw Refusal.unsupported(
          "YDB takes only a literal as a default, and this one is an expression; declare a value");
    }
    if (value.isEmpty() && !set) {
      return Optional.empty();
    }
    if (column.serial()) {
      throw Refusal.invalid(
          "a Serial takes its values from its sequence and cannot have a default");
    }
    Optional<String> text = unquoted(value);
    if (text.isEmpty()) {
      if (notNull) {
        throw Refusal.invalid("the column is NOT NULL, so its default cannot be NULL");
      }
      return Optional.empty();
    }
    Capability needed = TypeNames.DEFAULT_NEEDS.get(column.type().kind());
    if (needed != null) {
      target.require(needed, Reason.of("a default of type %s", column.type()));
    }
    try {
      return Optional.of(Literal.parse(column.type(), text.get()));
    } catch (Refusal refusal) {
      throw refusal.about("the default does not fit");
    }
  }

  /** The declared value of a literal: bare, unless only quotes would keep it as it is. */
  public static String declared(Literal literal) {
    String text = literal.text();
    return unquoted(text).equals(Optional.of(text)) ? text : quoted(literal);
  }

  /** The declared value of a literal, as Ptah's readers of SQL give it. */
  public static String quoted(Literal literal) {
    return "'" + literal.text().replace("'", "''") + "'";
  }

  private static Optional<String> unquoted(String value) {
    String text = value.strip();
    Matcher quoted = QUOTED.matcher(text);
    if (quoted.matches()) {
      return Optional.of(text.substring(quoted.start(1), quoted.end(1)).replace("''", "'"));
    }
    return text.equalsIgnoreCase(NULL) ? Optional.empty() : Optional.of(text);
  }
}
