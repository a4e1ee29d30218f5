package ptahydb.engine.source.yql;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import ptahydb.engine.table.ColumnDefaults;
import ptahydb.engine.table.DeclaredTypes;
import ptahydb.engine.table.DeclaredTypes.Resolved;
import ptahydb.engine.table.FamiliesRules;
import ptahydb.engine.table.TableDeclaration;
import ptahydb.engine.table.TableDeclaration.Column;
import ptahydb.generated.TypeNames;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.ColumnType.Kind;
import ptahydb.kernel.type.LiteralReader;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;

/** One column, as its definition and the later statements of a load leave it. */
final class ColumnDraft {
  private static final String NULLABILITY = "whether it takes NULL";

  private final String name;
  private final Resolved type;
  private boolean nullable = true;
  private String defaultValue = "";
  private String family = FamiliesRules.DEFAULT;
  private TableDeclaration.Identity identity = TableDeclaration.Identity.NONE;

  /** Where the column was last put in a family. */
  private Token placed;

  private ColumnDraft(Token start, String name, Resolved type) {
    this.placed = start;
    this.name = name;
    this.type = type;
  }

  static ColumnDraft read(Cursor in) {
    Token start = in.peek();
    if (start.isName() && start.value().filter(String::isBlank).isPresent()) {
      throw YqlFault.invalid(start, "a column's name cannot be blank");
    }
    String name = in.name();
    Set<String> stated = new HashSet<>();
    boolean wrapped = in.accept("OPTIONAL", "<");
    Token typeName = in.peek();
    ColumnDraft column;
    try {
      column = new ColumnDraft(start, name, type(in));
    } catch (Refusal refusal) {
      throw YqlFault.at(
          typeName, refusal.about("type %s of column %s", typeName, Reason.name(name)));
    }
    if (wrapped) {
      in.expect(">");
    }
    if (wrapped || in.accept("?")) {
      stated.add(NULLABILITY);
    }
    if (in.sees("(") && in.peek(1).kind() == Token.Kind.WORD) {
      in.eachInParentheses(() -> column.option(in, stated));
    }
    while (!in.atEnd() && !in.sees(",") && !in.sees(")")) {
      column.option(in, stated);
    }
    return column;
  }

  /** Reads what follows {@code ALTER COLUMN name SET}. */
  void set(Cursor in) {
    if (in.sees("FAMILY")) {
      placed = in.peek(1);
    }
    option(in, new HashSet<>());
  }

  String name() {
    return name;
  }

  String family() {
    return family;
  }

  Token placed() {
    return placed;
  }

  boolean isSerial() {
    return DeclaredTypes.serialKind(type.spelling()).isPresent();
  }

  void tune(UnaryOperator<TableDeclaration.Identity> change) {
    identity = change.apply(identity);
  }

  /** The type goes on in YDB's own spelling, since any other would be taken for an SQL name. */
  Column column() {
    return new Column(
        name,
        type.spelling(),
        nullable,
        false,
        false,
        identity,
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

  private void option(Cursor in, Set<String> stated) {
    if (in.sees("NOT") || in.sees("NULL")) {
      once(in, stated, NULLABILITY);
      nullable = !in.accept("NOT");
      in.expect("NULL");
    } else if (in.sees("DEFAULT")) {
      once(in, stated, "DEFAULT");
      in.take();
      defaultValue = defaultValue(in);
    } else if (in.sees("FAMILY")) {
      once(in, stated, "FAMILY");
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

  private void once(Cursor in, Set<String> stated, String option) {
    if (!stated.add(option)) {
      throw YqlFault.invalid(
          in.peek(), "column %s states %s twice", Reason.name(name), term(option));
    }
  }

  private String defaultValue(Cursor in) {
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
    throw YqlFault.at(in.peek(), refused.about("the default of column %s", Reason.name(name)));
  }
}
