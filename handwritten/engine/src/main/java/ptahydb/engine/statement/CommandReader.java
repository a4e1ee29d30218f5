package ptahydb.engine.statement;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import ptahydb.engine.statement.Head.Verb;
import ptahydb.kernel.yql.Cursor;

/** Reads a statement's {@link Command}. */
record CommandReader(Names names) {
  private static final Command OTHER = new Command.Other();

  Command read(Head head, Cursor whole) {
    if (head.kind() == ObjectKind.OTHER) {
      return whole.accept("COMMENT", "ON") ? comment(whole) : data(whole);
    }
    if (head.name().isEmpty()) {
      return OTHER;
    }
    if (head.is(Verb.CREATE, ObjectKind.TABLE)) {
      return createTable(head.name(), head.rest());
    }
    // YQL has no ALTER TABLE IF EXISTS, so that statement changes nothing.
    if (head.is(Verb.ALTER, ObjectKind.TABLE) && !head.guarded()) {
      return new Command.AlterTable(
          head.name(),
          head.rest().parts().stream().map(new ActionReader(names)::alteration).toList());
    }
    return head.creates() && head.kind() == ObjectKind.VIEW
        ? new Command.CreateView(tablesRead(head.rest()))
        : OTHER;
  }

  private Command createTable(String table, Cursor in) {
    var reader = new ActionReader(names);
    List<Action> actions = new ArrayList<>();
    in.group().parts().forEach(element -> actions.add(reader.element(element)));
    Cursor clauses = in.until("AS");
    boolean hashed = clauses.sees("PARTITION", "BY");
    Options options = Options.clause(clauses);
    actions.add(new Action.Configure(options));
    return new Command.CreateTable(
        table, actions, hashed || options.is("STORE", "COLUMN"), in.sees("AS"));
  }

  private Command comment(Cursor in) {
    String table;
    Command.Part part;
    if (in.accept("COLUMN")) {
      table = names.take(in);
      in.accept(".");
      part = new Command.Part(TableElement.COLUMN, names.take(in));
    } else if (in.accept("INDEX")) {
      part = new Command.Part(TableElement.INDEX, names.take(in));
      in.accept("ON");
      table = names.take(in);
    } else {
      return OTHER;
    }
    return in.accept("IS")
        ? new Command.Comment(
            table, part, in.sees("NULL") || in.peek().value().orElse("").isEmpty())
        : OTHER;
  }

  private Command data(Cursor in) {
    boolean batch = in.accept("BATCH");
    Command.Write.Verb verb;
    if (in.accept("UPDATE")) {
      verb = Command.Write.Verb.UPDATE;
    } else if (in.accept("DELETE", "FROM")) {
      verb = Command.Write.Verb.DELETE;
    } else if (in.peek().isAny("INSERT", "UPSERT", "REPLACE") && in.skipPast("INTO")) {
      verb = Command.Write.Verb.INSERT;
    } else {
      // Read only for the names it writes as strings.
      tablesRead(in);
      return OTHER;
    }
    String table = names.takePath(in);
    var write = new Command.Write(verb, batch, table, in.fork());
    if (in.accept("SET")) {
      in.fork().until("WHERE").parts().forEach(names::take);
    } else if (seesColumns(in)) {
      names.takeList(in);
    }
    tablesRead(in);
    return table.isEmpty() ? OTHER : write;
  }

  /** A query in parentheses may stand in the list's place, and its strings are values. */
  private static boolean seesColumns(Cursor in) {
    return in.fork().group().parts().stream().allMatch(item -> item.rest().size() == 1);
  }

  /** The names after FROM and JOIN, but for those of functions. */
  @CanIgnoreReturnValue
  private List<String> tablesRead(Cursor in) {
    Set<String> tables = new LinkedHashSet<>();
    while (!in.atEnd()) {
      if (!in.accept("IS", "DISTINCT", "FROM")
          && !in.accept("IS", "NOT", "DISTINCT", "FROM")
          && in.take().isAny("FROM", "JOIN")) {
        in.accept("ANY");
        String name = names.takePath(in);
        if (!name.isEmpty() && !name.startsWith("$") && !in.sees("(")) {
          tables.add(name);
        }
      }
    }
    return List.copyOf(tables);
  }
}
