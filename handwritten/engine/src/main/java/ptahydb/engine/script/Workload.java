package ptahydb.engine.script;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Statement;
import ptahydb.kernel.yql.Token;

/** Tells what the statements of one text run, in order, following calls into the text's actions. */
public final class Workload {
  /** A statement that does none of these reads no table, or is a definition. */
  public enum Work {
    SCHEME,
    BATCH,
    ROWS,
    TRANSACTION_CONTROL,
    /** A call of an action that the text does not spell out. */
    UNSEEN
  }

  private final Map<String, Set<Work>> actions = new HashMap<>();

  static boolean isBlock(Statement statement) {
    Token first = statement.tokens().getFirst();
    return first.is("DO") || first.is("EVALUATE");
  }

  /** Whether YDB refuses the work whole, for changing the schema beside touching a table. */
  public static boolean mixes(Set<Work> work) {
    return work.contains(Work.SCHEME) && work.contains(Work.ROWS);
  }

  public Set<Work> of(Statement statement) {
    Cursor in = statement.cursor();
    if (in.accept("DEFINE", "ACTION")) {
      String action = in.peek().text();
      in.until("AS");
      in.accept("AS");
      actions.put(action, body(in));
    }
    if (statement.isDefinition()) {
      return Set.of();
    }
    return isBlock(statement) ? body(in) : verb(in).map(Set::of).orElse(Set.of());
  }

  private Set<Work> body(Cursor in) {
    Set<Work> work = EnumSet.noneOf(Work.class);
    Optional<Work> current = Optional.empty();
    for (boolean starts = true; !in.atEnd(); ) {
      if (starts) {
        current = verb(in);
        current.ifPresent(work::add);
      }
      Token token = in.take();
      starts = token.is(";") || token.is("BEGIN");
      if (token.is("DO") && in.peek().kind() == Token.Kind.PARAMETER) {
        work.addAll(actions.getOrDefault(in.peek().text(), Set.of(Work.UNSEEN)));
      } else if (current.isEmpty() && (token.is("FROM") || token.is("JOIN")) && namesTable(in)) {
        work.add(Work.ROWS);
      }
    }
    return work;
  }

  private static boolean namesTable(Cursor in) {
    return in.peek().isName() && !in.peek(1).is("(");
  }

  private static Optional<Work> verb(Cursor in) {
    if (in.sees("UPSERT", "OBJECT") || in.sees("REPLACE", "OBJECT")) {
      return Optional.of(Work.SCHEME);
    }
    return Optional.ofNullable(
        switch (in.peek().word()) {
          case "CREATE", "ALTER", "DROP", "GRANT", "REVOKE", "COMMENT" -> Work.SCHEME;
          case "TRUNCATE", "ANALYZE", "BACKUP", "RESTORE" -> Work.SCHEME;
          case "BATCH" -> Work.BATCH;
          case "INSERT", "UPSERT", "REPLACE", "UPDATE", "DELETE" -> Work.ROWS;
          case "BEGIN", "START", "COMMIT", "ROLLBACK" -> Work.TRANSACTION_CONTROL;
          default -> null;
        });
  }
}
