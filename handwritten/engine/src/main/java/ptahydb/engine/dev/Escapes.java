package ptahydb.engine.dev;

import static ptahydb.engine.dev.Escape.Kind.BEYOND_SERVER;
import static ptahydb.engine.dev.Escape.Kind.OUTSIDE;
import static ptahydb.engine.dev.Escape.Kind.UNSETTLING;
import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import com.google.errorprone.annotations.CompileTimeConstant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import ptahydb.engine.statement.Head;
import ptahydb.engine.statement.ObjectKind;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Statement;
import ptahydb.kernel.yql.Token;

/**
 * Finds every way in which one statement, with those in its bodies, may leave a dev database. A
 * statement has none only if it is recognized and names what it changes by a path that stays in.
 */
final class Escapes {
  private static final Set<String> PRAGMAS_THAT_LOAD =
      Set.of("LIBRARY", "OVERRIDELIBRARY", "PACKAGE", "UDF", "FILE", "FOLDER");

  private final Optional<String> root;
  private final List<Escape> found = new ArrayList<>();

  private Escapes(Optional<String> root) {
    this.root = root;
  }

  /** An absolute path stays in only if it is under the given root. */
  static List<Escape> in(Statement statement, Optional<String> root) {
    var escapes = new Escapes(root);
    escapes.clauses(statement.cursor());
    Openings.of(statement).forEach(escapes::opening);
    return escapes.found;
  }

  /** What counts wherever it stands in a statement. */
  private void clauses(Cursor in) {
    while (!in.atEnd()) {
      Token at = in.peek();
      if (in.accept("TO", "EXTERNAL", "DATA", "SOURCE")) {
        add(BEYOND_SERVER, at, "a TTL tier in an external data source");
      } else if (in.accept("USING", "EXTERNAL", "FUNCTION")) {
        add(BEYOND_SERVER, at, "a call of an external function");
      } else if (in.accept("RENAME", "TO") || in.accept(")", "TABLESTORE")) {
        target(in);
      } else if (in.take().isName() && in.sees("(") && folded(at).equals("EVALUATECODE")) {
        add(OUTSIDE, at, "code that EvaluateCode computes");
      }
    }
  }

  private void opening(Statement statement) {
    Head head = Head.of(statement);
    Cursor in = statement.cursor();
    Token first = in.peek();
    if (head.kind() != ObjectKind.OTHER) {
      object(head, first);
    } else if (acceptsWrite(in)) {
      target(in);
    } else if (in.accept("ANALYZE")) {
      target(in.until(","));
      in.parts().forEach(this::target);
    } else if (in.accept("COMMENT", "ON")) {
      comment(in);
    } else if (in.accept("PRAGMA")) {
      pragma(in);
    } else if (first.isAny("GRANT", "REVOKE")) {
      add(OUTSIDE, first, "a change of permissions (%s)", term(first.word()));
    } else if (first.isAny("DO", "EVALUATE", "IF", "FOR", "PARALLEL")
        || in.sees("DEFINE", "ACTION")) {
      add(OUTSIDE, first, "an action, whose effects are computed (%s)", term(first.word()));
    } else if (first.isAny("BACKUP", "RESTORE", "USE")) {
      add(UNSETTLING, first, "the statement %s", term(first.word()));
    } else if (!changesNothing(in)) {
      add(UNSETTLING, first, "an unrecognized statement that starts with %s", first);
    }
  }

  private static boolean changesNothing(Cursor in) {
    Token first = in.peek();
    return first.kind() == Token.Kind.PARAMETER
        || first.isAny("SELECT", "FROM", "(", "VALUES", "PROCESS", "REDUCE", "DISCARD")
        || first.isAny("DECLARE", "COMMIT", "ROLLBACK")
        || in.sees("DEFINE", "SUBQUERY");
  }

  /** Takes all before the table of a statement that changes rows. */
  private static boolean acceptsWrite(Cursor in) {
    if (in.sees("INSERT", "OR") && in.peek(3).is("INTO")) {
      return in.skipPast("INTO");
    }
    return in.accept("INSERT", "INTO")
        || in.accept("UPSERT", "INTO")
        || in.accept("REPLACE", "INTO")
        || in.accept("UPDATE")
        || in.accept("DELETE", "FROM")
        || in.accept("BATCH", "UPDATE")
        || in.accept("BATCH", "DELETE", "FROM")
        || in.accept("TRUNCATE", "TABLE");
  }

  private void object(Head head, Token at) {
    Mention kind = term(head.kind().words());
    switch (head.kind()) {
      case TABLE, VIEW, TOPIC, SECRET, COORDINATION_NODE -> stored(head);
      case SEQUENCE -> sequence(head, at);
      case EXTERNAL_DATA_SOURCE, EXTERNAL_TABLE, ASYNC_REPLICATION, TRANSFER, STREAMING_QUERY -> {
        add(BEYOND_SERVER, at, "an object that reaches past the server (%s)", kind);
        target(head.fromName());
      }
      case USER, GROUP -> add(OUTSIDE, at, "a principal of the whole database (%s)", kind);
      case OBJECT, RESOURCE_POOL, RESOURCE_POOL_CLASSIFIER, BACKUP_COLLECTION, OTHER ->
          add(UNSETTLING, at, "an object of the whole database (%s)", kind);
    }
  }

  private void stored(Head head) {
    target(head.fromName());
    Cursor rest = head.rest();
    if (rest.accept(",")) {
      rest.parts().forEach(this::target);
    }
  }

  /** YDB applies no TablePathPrefix to the path of ALTER SEQUENCE. */
  private void sequence(Head head, Token at) {
    if (head.verb() == Head.Verb.ALTER && !head.name().startsWith("/")) {
      add(OUTSIDE, at, "a sequence by a relative path, which no prefix confines");
    }
    stored(head);
  }

  private void comment(Cursor in) {
    if (in.accept("COLUMN")) {
      path(in.peek());
      if (in.peek(3).is(".")) {
        add(OUTSIDE, in.peek(), "a target in a cluster");
      }
    } else if (in.accept("INDEX") && in.peek(1).is("ON")) {
      in.take();
      in.take();
      target(in);
    } else if (in.accept("TABLE") || in.accept("VIEW")) {
      target(in);
    } else {
      add(UNSETTLING, in.peek(), "a comment on an unrecognized kind of object");
    }
  }

  private void pragma(Cursor in) {
    Token space = in.peek();
    Token pragma = in.peek(1).is(".") ? in.peek(2) : space;
    String name = folded(pragma);
    if (name.isEmpty() || name.endsWith("PATHPREFIX") || folded(space).equals("CONFIG")) {
      add(UNSETTLING, pragma, "PRAGMA %s, which changes how names resolve", pragma);
    } else if (PRAGMAS_THAT_LOAD.contains(name)) {
      add(OUTSIDE, pragma, "PRAGMA %s, which loads code or a file", pragma);
    }
  }

  private void target(Cursor in) {
    if (in.peek(1).is(".") || in.peek(1).is(":")) {
      add(OUTSIDE, in.peek(), "a target in the cluster %s", in.peek());
    } else {
      path(in.peek());
    }
  }

  private void path(Token token) {
    String path = token.isName() ? token.value().orElse("") : "";
    if (token.kind() == Token.Kind.PARAMETER) {
      add(OUTSIDE, token, "a target named through %s", token);
    } else if (path.isBlank()) {
      add(UNSETTLING, token, "a target that is no plain path");
    } else if (List.of(path.split("/", -1)).contains("..")) {
      add(OUTSIDE, token, "the path %s, which climbs with ..", name(path));
    } else if (path.startsWith("/") && root.filter(r -> path.startsWith(r + "/")).isEmpty()) {
      add(OUTSIDE, token, "the absolute path %s", name(path));
    }
  }

  /** YQL finds a pragma or a function whatever its case, quoting and underscores. */
  private static String folded(Token name) {
    return name.isName() ? name.value().orElse("").toUpperCase(Locale.ROOT).replace("_", "") : "";
  }

  private void add(
      Escape.Kind kind, Token at, @CompileTimeConstant String operation, Mention... mentions) {
    found.add(new Escape(kind, at, Reason.of(operation, mentions)));
  }
}
