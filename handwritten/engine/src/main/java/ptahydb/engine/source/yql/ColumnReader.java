package ptahydb.engine.source.yql;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import ptahydb.engine.table.ColumnDefaults;
import ptahydb.engine.table.DeclaredTypes;
import ptahydb.engine.table.DeclaredTypes.Resolved;
import ptahydb.engine.table.FamiliesRules;
import ptahydb.engine.table.TableDeclaration;
import ptahydb.engine.table.TableDeclaration.Column;
import ptahydb.generated.TypeNames;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.ColumnType.Kind;
import ptahydb.kernel.type.LiteralReader;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;

/** Reads one column definition. */
final class ColumnReader {
  private final Cursor in;
  private final String name;
  private final Resolved type;
  private final Set<String> stated = new HashSet<>();
  private boolean nullable = true;
  private String defaultValue = "";
  private String family = FamiliesRules.DEFAULT;

  private ColumnReader(Cursor in, String name, Resolved type) {
    this.in = in;
    this.name = name;
    this.type = type;
  }

  static ColumnReader read(Cursor in) {
    if (in.peek().isName() && in.peek().value().filter(String::isBlank).isPresent()) {
      throw YqlFault.invalid(in.peek(), "a column's name cannot be blank");
    }
    String name = in.name();
    Token typeName = in.peek();
    ColumnReader column;
    try {
      column = new ColumnReader(in, name, type(in));
    } catch (Refusal refusal) {
      throw YqlFault.at(typeName, refusal.about("type %s of column %s", typeName, name(name)));
    }
    if (in.sees("(") && in.peek(1).kind() == Token.Kind.WORD) {
      in.eachInParentheses(column::option);
    }
    while (!in.atEnd() && !in.sees(",") && !in.sees(")")) {
      column.option();
    }
    return column;
  }

  String family() {
    return family;
  }

  /** The type goes on in YDB's own spelling, since any other would be taken for an SQL name. */
  Column column() {
    return new Column(
        name,
        type.spelling(),
        nullable,
        false,
        false,
        TableDeclaration.Identity.NONE,
        defaultValue,
        !defaultValue.isEmpty(),
        "");
  }

  /** YQL reads a type's name in any case, and gives some of SQL's names another meaning. */
  private static Resolved type(Cursor in) {
    String word = in.take(Token.Kind.WORD, "a type").text().toUpperCase(Locale.ROOT);
    Optional<Kind> serial = DeclaredTypes.serialKind(word);
    Kind kind =
        serial
            .or(() -> Kind.named(word))
            .or(() -> Optional.ofNullable(TypeNames.YQL_ALIASES.get(word)))
            .orElseThrow(() -> DeclaredTypes.noSuchType(word));
    if (kind != Kind.DECIMAL) {
      if (in.sees("(") && in.peek(1).kind() == Token.Kind.NUMBER) {
        throw Refusal.invalid("in YQL only Decimal takes arguments");
      }
      return new Resolved(ColumnType.of(kind), serial.isPresent(), Optional.empty());
    }
    in.expect("(");
    ColumnType decimal = LiteralReader.decimalParameters(in);
    in.expect(")");
    return new Resolved(decimal, false, Optional.empty());
  }

  private void option() {
    if (in.sees("NOT") || in.sees("NULL")) {
      once("NULL or NOT NULL");
      nullable = !in.accept("NOT");
      in.expect("NULL");
    } else if (in.sees("DEFAULT")) {
      once("DEFAULT");
      in.take();
      defaultValue = defaultValue();
    } else if (in.sees("FAMILY")) {
      once("FAMILY");
      in.take();
      family = in.name();
    } else if (in.sees("COMPRESSION") || in.sees("ENCODING")) {
      throw YqlFault.unsupported(in.peek(), "the column option %s is not supported", in.peek());
    } else if (in.sees("PRIMARY")) {
      throw YqlFault.syntax(in.peek(), "YQL declares the key after the columns: PRIMARY KEY (...)");
    } else {
      throw in.expected("NOT NULL, DEFAULT, FAMILY or the end of the column");
    }
  }

  private void once(String option) {
    if (!stated.add(option)) {
      throw YqlFault.invalid(in.peek(), "column %s states %s twice", name(name), term(option));
    }
  }

  private String defaultValue() {
    if (in.accept("NULL")) {
      return ColumnDefaults.NULL;
    }
    Cursor value = in.until(",", "NOT", "NULL", "FAMILY", "DEFAULT", "COMPRESSION");
    Refusal refused;
    try {
      return ColumnDefaults.quoted(LiteralReader.read(type.type(), value));
    } catch (Refusal refusal) {
      refused = refusal;
    } catch (YqlFault fault) {
      refused = Refusal.invalid("it must be one literal: %s", fault.reason());
    }
    // Ptah's own reader places a bad value at the token after it.
    throw YqlFault.at(in.peek(), refused.about("the default of column %s", name(name)));
  }
}
