package ptahydb.sandbox.yql;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.value.Literals;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.YqlType;
import ptahydb.sandbox.yql.Token.Sort;
import tech.ydb.proto.table.YdbTable.ColumnMeta;

/** Reads one statement that changes the scheme. */
final class SchemeParser {
  private static final Map<String, Primitive> SERIALS =
      Map.of(
          "smallserial",
          Primitive.INT16,
          "serial2",
          Primitive.INT16,
          "serial",
          Primitive.INT32,
          "serial4",
          Primitive.INT32,
          "bigserial",
          Primitive.INT64,
          "serial8",
          Primitive.INT64);

  private final Tokens in;
  private final ExpressionParser expressions;
  private final SchemePath prefix;

  SchemeParser(Tokens in, ExpressionParser expressions, SchemePath prefix) {
    this.in = in;
    this.expressions = expressions;
    this.prefix = prefix;
  }

  Statement statement() {
    if (in.accept("CREATE TABLE")) {
      boolean ifAbsent = in.accept("IF NOT EXISTS");
      SchemePath path = path();
      List<Clause> clauses = in.parenthesized(this::tableEntry);
      in.after("PARTITION BY HASH", in::names).map(Clause.HashKey::new).ifPresent(clauses::add);
      in.after("WITH", this::settings).map(Clause.SetSettings::new).ifPresent(clauses::add);
      return new Statement.CreateTable(path, ifAbsent, clauses);
    }
    if (in.accept("ALTER TABLE")) {
      return new Statement.AlterTable(path(), in.separated(this::tableAction));
    }
    if (in.accept("DROP TABLE")) {
      boolean ifPresent = in.accept("IF EXISTS");
      return new Statement.DropTable(path(), ifPresent);
    }
    if (in.accept("ALTER SEQUENCE")) {
      return sequence();
    }
    Optional<Statement> onFollower = new FollowerParser(in, prefix, this::settings).statement();
    if (onFollower.isPresent()) {
      return onFollower.get();
    }
    if (in.accept("CREATE TOPIC")) {
      boolean ifAbsent = in.accept("IF NOT EXISTS");
      SchemePath path = path();
      List<TopicClause> clauses =
          in.at("(")
              ? in.parenthesized(() -> in.then("CONSUMER", this::consumer))
              : new ArrayList<>();
      in.after("WITH", this::settings).map(TopicClause.SetSettings::new).ifPresent(clauses::add);
      return new Statement.CreateTopic(path, ifAbsent, clauses);
    }
    if (in.accept("ALTER TOPIC")) {
      boolean ifPresent = in.accept("IF EXISTS");
      return new Statement.AlterTopic(path(), ifPresent, in.separated(this::topicAction));
    }
    if (in.accept("DROP TOPIC")) {
      boolean ifPresent = in.accept("IF EXISTS");
      return new Statement.DropTopic(path(), ifPresent);
    }
    Optional<Statement> onObject =
        new ObjectParser(in, prefix, this::settings, this::column).statement();
    if (onObject.isPresent()) {
      return onObject.get();
    }
    in.acceptAny("CREATE", "ALTER", "DROP");
    throw in.unexpected("a data statement, or one on a table, a sequence or a topic");
  }

  private Clause tableEntry() {
    if (in.accept("PRIMARY KEY")) {
      return new Clause.PrimaryKey(in.names());
    }
    if (in.accept("INDEX")) {
      return new IndexParser(in).index();
    }
    // A column may be called family too; a family's name is followed by its settings.
    if (in.at("FAMILY") && in.peek(2).is("(") && !in.peek(1).is("DECIMAL")) {
      return in.then("FAMILY", this::family);
    }
    return column();
  }

  private Clause column() {
    String name = in.name();
    Primitive serial = SERIALS.get(in.peek().text().toLowerCase(Locale.ROOT));
    if (serial != null) {
      in.next();
    }
    YqlType type = serial == null ? new TypeParser(in).type().required() : serial;
    String family = in.after("FAMILY", in::name).orElse("");
    boolean notNull = in.acceptAny("NOT NULL", "NULL").orElse("").equals("NOT NULL");
    return new Clause.AddColumn(
        name,
        type.optionalIf(!notNull && serial == null),
        serial != null,
        family,
        in.after("DEFAULT", expressions::expression));
  }

  private Clause family() {
    String name = in.name();
    in.expect("(");
    return new Clause.SetFamily(name, in.until(")", this::setting));
  }

  private Clause tableAction() {
    String action =
        in.acceptAny(
                "ADD INDEX",
                "ADD FAMILY",
                "ADD CHANGEFEED",
                "ADD COLUMN",
                "ADD",
                "DROP INDEX",
                "DROP CHANGEFEED",
                "DROP COLUMN",
                "DROP",
                "ALTER INDEX",
                "ALTER FAMILY",
                "ALTER COLUMN",
                "RENAME INDEX",
                "RENAME TO",
                "SET",
                "RESET")
            .orElseThrow(() -> in.unexpected("an ALTER TABLE action"));
    return switch (action) {
      case "ADD INDEX" -> new IndexParser(in).index();
      case "ADD FAMILY" -> family();
      case "ADD COLUMN", "ADD" -> column();
      case "DROP INDEX" -> new Clause.DropIndex(in.name());
      case "DROP COLUMN", "DROP" -> new Clause.DropColumn(in.name());
      case "ALTER INDEX" -> new Clause.AlterIndex(in.name(), in.then("SET", this::changes));
      case "ALTER FAMILY" -> new Clause.SetFamily(in.name(), in.then("SET", this::change));
      case "ALTER COLUMN" -> columnChange(in.name());
      case "RENAME INDEX" -> new Clause.RenameIndex(in.name(), in.then("TO", in::name));
      case "RENAME TO" -> new Clause.Rename(path());
      case "SET" -> new Clause.SetSettings(changes());
      case "RESET" -> {
        in.expect("( TTL )");
        yield new Clause.ResetTtl();
      }
      case "ADD CHANGEFEED" -> new Clause.AddChangefeed(in.name(), in.then("WITH", this::settings));
      default -> new Clause.DropChangefeed(in.name());
    };
  }

  private Clause columnChange(String name) {
    var change = ColumnMeta.newBuilder().setName(name);
    if (in.accept("SET FAMILY")) {
      return new Clause.AlterColumn(change.setFamily(in.name()).build());
    }
    if (in.accept("DROP NOT NULL")) {
      return new Clause.AlterColumn(change.setNotNull(false).build());
    }
    if (in.accept("DROP DEFAULT")) {
      return new Clause.SetDefault(name, Optional.empty());
    }
    return new Clause.SetDefault(
        name, Optional.of(in.then("SET DEFAULT", expressions::expression)));
  }

  private Statement sequence() {
    // YDB applies neither the database nor the prefix to a sequence's path.
    SchemePath path = new SchemePath(List.of()).resolve(in.name());
    Map<String, Long> options = new HashMap<>();
    boolean restart = false;
    do {
      String option =
          in.acceptAny("START", "INCREMENT", "RESTART")
              .orElseThrow(() -> in.unexpected("START, INCREMENT or RESTART"));
      restart |= option.equals("RESTART");
      if (in.accept(option.equals("INCREMENT") ? "BY" : "WITH")
          || !option.equals("RESTART")
          || in.peek().sort() == Sort.NUMBER) {
        Token number = in.next(Sort.NUMBER, "a number");
        if (!(Literals.parse(Primitive.INT64, number.text()) instanceof BigDecimal value)) {
          throw number.error("Invalid value for " + option);
        }
        options.put(option, value.longValue());
      }
    } while (in.atName());
    return new Statement.AlterSequence(path, options, restart);
  }

  private TopicClause consumer() {
    return new TopicClause.AddConsumer(
        in.name(), in.after("WITH", this::settings).orElse(List.of()));
  }

  private TopicClause topicAction() {
    if (in.accept("ADD CONSUMER")) {
      return consumer();
    }
    if (in.accept("DROP CONSUMER")) {
      return new TopicClause.DropConsumer(in.name());
    }
    if (in.accept("ALTER CONSUMER")) {
      String name = in.name();
      return in.accept("RESET")
          ? new TopicClause.ChangeConsumer(name, List.of(), in.names())
          : new TopicClause.ChangeConsumer(name, in.then("SET", this::settings), List.of());
    }
    return in.after("RESET", in::names).isPresent()
        ? new TopicClause.Reset()
        : new TopicClause.SetSettings(in.then("SET", this::settings));
  }

  /** Reads what follows SET: a list in parentheses, or one name and its value. */
  private List<Setting> changes() {
    return in.at("(") ? settings() : change();
  }

  private List<Setting> change() {
    return List.of(valueOf(in.name()));
  }

  private List<Setting> settings() {
    List<Setting> settings = in.then("(", () -> in.separated(this::setting));
    in.expect(")");
    return settings;
  }

  private Setting setting() {
    String name = in.name();
    in.expect("=");
    return valueOf(name);
  }

  private Setting valueOf(String name) {
    return new Setting(
        name.toLowerCase(Locale.ROOT),
        name.equalsIgnoreCase("ttl") ? ttl() : expressions.expression());
  }

  private Expr ttl() {
    Expr tiers = new Expr.Tuple(in.peek().at(), in.separated(this::tier));
    List<Expr> parts = new ArrayList<>(List.of(tiers, in.then("ON", this::word)));
    in.after("AS", this::word).ifPresent(parts::add);
    return new Expr.Call(tiers.at(), "TTL", parts);
  }

  private Expr tier() {
    Expr interval = expressions.expression();
    if (in.accept("TO EXTERNAL DATA SOURCE")) {
      Expr source = new Expr.Name(interval.at(), "", path().toString());
      return new Expr.Tuple(interval.at(), List.of(interval, source));
    }
    in.accept("DELETE");
    return interval;
  }

  private Expr word() {
    return new Expr.Name(in.peek().at(), "", in.name());
  }

  private SchemePath path() {
    return prefix.resolve(in.name());
  }
}
