package ptahydb.kernel.model;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.Yql;

/** A column that is no more than a name and a type, as those of an external table are. */
public record PlainColumn(String name, ColumnType type, boolean notNull) {

  /** Reads {@code name Type [NOT NULL], ...} to the cursor's end. */
  public static List<PlainColumn> list(Cursor in) {
    return list(in, Map.of());
  }

  /** Takes also the other names of types, which are given in upper case. */
  public static List<PlainColumn> list(Cursor in, Map<String, ColumnType.Kind> aliases) {
    return in.parts().stream().map(column -> read(column, aliases)).toList();
  }

  private static PlainColumn read(Cursor in, Map<String, ColumnType.Kind> aliases) {
    String name = in.name();
    return Refusal.concerning(
        Reason.of("column %s", Reason.name(name)),
        () -> {
          Cursor written = in.until("NOT", "NULL", "DEFAULT", "PRIMARY", "FAMILY");
          ColumnType.Kind aliased =
              written.rest().size() == 1 ? aliases.get(written.peek().word()) : null;
          ColumnType type = aliased == null ? type(written) : ColumnType.of(aliased);
          boolean notNull = !in.accept("NULL") && in.accept("NOT", "NULL");
          if (!in.atEnd()) {
            throw Refusal.invalid(
                "it takes a type and NOT NULL, and no DEFAULT, PRIMARY KEY or FAMILY");
          }
          return new PlainColumn(name, type, notNull);
        });
  }

  /** A type of YDB's, in any case. */
  static ColumnType type(Cursor in) {
    if (in.atEnd()) {
      throw Refusal.invalid("it needs a type");
    }
    String word = in.take().text();
    return ColumnType.parse(
        ColumnType.Kind.named(word).map(ColumnType.Kind::spelling).orElse(word)
            + in.rest().stream().map(Token::text).collect(joining()));
  }

  public String yql() {
    return Yql.name(name) + " " + type + (notNull ? " NOT NULL" : "");
  }
}
