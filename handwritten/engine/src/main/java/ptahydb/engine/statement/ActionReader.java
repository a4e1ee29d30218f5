package ptahydb.engine.statement;

import java.util.List;
import ptahydb.kernel.yql.Cursor;

/** Reads the clauses of CREATE TABLE and ALTER TABLE. */
record ActionReader(Names names) {
  private static final Action OTHER = new Action.Other();

  Action element(Cursor in) {
    return switch (TableElement.at(in)) {
      case KEY -> new Action.AddKey(names.takeList(after(in, "PRIMARY", "KEY")));
      case INDEX -> index(after(in, "INDEX"));
      case FAMILY -> new Action.AddFamily(names.take(after(in, "FAMILY")));
      case CHANGEFEED -> new Action.AddChangefeed(names.take(after(in, "CHANGEFEED")));
      case CONSTRAINT -> OTHER;
      case COLUMN -> column(in);
    };
  }

  Action alteration(Cursor in) {
    if (in.accept("ADD")) {
      return in.accept("COLUMN") ? column(in) : element(in);
    }
    if (in.accept("DROP")) {
      return drop(in);
    }
    if (in.accept("SET")) {
      return new Action.Configure(Options.take(in));
    }
    if (in.accept("RESET")) {
      return new Action.Reset(Options.take(in));
    }
    if (in.accept("RENAME", "TO")) {
      return new Action.RenameTable(names.takePath(in));
    }
    if (in.accept("RENAME", "INDEX")) {
      return new Action.RenameIndex(names.take(in), names.take(after(in, "TO")));
    }
    boolean usesFamily =
        in.accept("ALTER", "FAMILY")
            || (in.accept("ALTER", "COLUMN")
                && !names.take(in).isEmpty()
                && in.accept("SET", "FAMILY"));
    return usesFamily ? new Action.UseFamily(names.take(in)) : OTHER;
  }

  /** A lone word after DROP is a column's name, whatever it spells. */
  private Action drop(Cursor in) {
    if (in.rest().size() == 1 || in.accept("COLUMN")) {
      Names.takeGuard(in);
      return new Action.DropColumn(names.take(in));
    }
    if (in.accept("INDEX")) {
      return new Action.DropIndex(names.take(in));
    }
    return in.accept("CHANGEFEED") ? new Action.DropChangefeed(names.take(in)) : OTHER;
  }

  private Action column(Cursor in) {
    Names.takeGuard(in);
    String name = names.take(in);
    if (name.isEmpty() || in.atEnd()) {
      return OTHER;
    }
    String type = in.take().word();
    boolean notNull = false;
    boolean hasDefault = false;
    String family = "";
    while (!in.atEnd()) {
      if (in.accept("NOT", "NULL")) {
        notNull = true;
      } else if (in.accept("FAMILY")) {
        family = names.take(in);
      } else {
        hasDefault |= in.take().is("DEFAULT");
      }
    }
    return new Action.AddColumn(name, type, notNull, hasDefault, family);
  }

  private Action index(Cursor in) {
    String name = names.take(in);
    Cursor kind = in.until("ON");
    List<String> columns = names.takeList(after(in, "ON"));
    List<String> cover = in.accept("COVER") ? names.takeList(in) : List.of();
    return new Action.AddIndex(
        name,
        kind.fork().skipPast("UNIQUE"),
        kind.skipPast("USING", "VECTOR_KMEANS_TREE"),
        columns,
        cover,
        Options.clause(in));
  }

  private static Cursor after(Cursor in, String... words) {
    in.accept(words);
    return in;
  }
}
