package ptahydb.engine.lint.history;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ptahydb.engine.statement.Action;
import ptahydb.engine.statement.Command;
import ptahydb.engine.statement.Head.Verb;
import ptahydb.engine.statement.ObjectKind;
import ptahydb.engine.statement.Reading;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;

/**
 * Finds the table rebuilds of a file: a new table is created, all rows are copied into it, the old
 * table is renamed aside, the new one takes its name, and the old one is dropped. Ptah does not
 * report those renames and that drop, so whatever is in doubt is no rebuild.
 */
public final class Rebuilds {
  private static final String SCRATCH_MARK = "__ptah_rebuild_";

  /** A statement's part in a rebuild. */
  public enum Role {
    NONE,
    RENAME,
    DROP
  }

  private final List<Reading> file;
  private final History history;
  private final Map<Integer, Role> roles = new HashMap<>();
  // A plan may put placeholders and other tables' steps between the creation and the copy.
  private final Set<String> created = new HashSet<>();
  private final Map<String, Integer> lastDrops = new HashMap<>();

  Rebuilds(List<Reading> file, History history) {
    this.file = file;
    this.history = history;
    for (int i = 0; i < file.size(); i++) {
      if (file.get(i).head().is(Verb.DROP, ObjectKind.TABLE)) {
        lastDrops.put(file.get(i).head().name(), i);
      }
    }
  }

  /** Takes the statements in order, each while the history stands right before it. */
  Role reach(int index) {
    if (file.get(index).command() instanceof Command.CreateTable creation) {
      created.add(creation.table());
    }
    if (file.get(index).command() instanceof Command.Write write
        && write.verb() == Command.Write.Verb.INSERT) {
      Cursor in = write.body();
      in.until("SELECT");
      if (in.accept("SELECT") && !in.sees("DISTINCT")) {
        Cursor selected = in.until("FROM");
        if (in.accept("FROM") && in.rest().size() == 1) {
          match(index, write.table(), in.peek().value().orElse(""), selected);
        }
      }
    }
    return roles.getOrDefault(index, Role.NONE);
  }

  private void match(int copy, String fresh, String old, Cursor selected) {
    int moveAside = next(copy);
    int moveIn = next(moveAside);
    Optional<String> aside = newName(moveAside, old);
    if (!created.contains(fresh)
        || aside.isEmpty()
        || !newName(moveIn, fresh).equals(Optional.of(old))
        || lastDrops.getOrDefault(aside.get(), 0) < moveIn) {
      return;
    }
    roles.put(moveAside, Role.RENAME);
    roles.put(moveIn, Role.RENAME);
    // A plan puts off the drop only when columns go with it, and then Ptah should report it.
    int drop = next(moveIn);
    KnownTable known = history.table(old);
    // Without the old table's columns, only Ptah's own plan is trusted to have copied them all.
    if (is(drop, Verb.DROP, aside.get())
        && (known.listsColumns() || fresh.contains(SCRATCH_MARK))
        && reads(selected, known.columns())) {
      roles.put(drop, Role.DROP);
    }
  }

  private static boolean reads(Cursor selected, Set<String> columns) {
    Set<String> read = new HashSet<>();
    for (Cursor item : selected.parts()) {
      if (item.sees("*")) {
        return !item.skipPast("WITHOUT");
      }
      item.until("AS").rest().stream()
          .filter(Token::isName)
          .forEach(token -> token.value().ifPresent(read::add));
    }
    return read.containsAll(columns);
  }

  /** The next statement that is more than a change of settings. */
  private int next(int index) {
    int at = index + 1;
    while (holds(at) && onlyAdjusts(file.get(at))) {
      at++;
    }
    return at;
  }

  private static boolean onlyAdjusts(Reading reading) {
    if (reading.command() instanceof Command.AlterTable change) {
      return change.actions().stream()
          .noneMatch(action ->
              action instanceof Action.RenameTable
                  || action instanceof Action.AddColumn
                  || action instanceof Action.DropColumn);
    }
    return reading.head().verb() == Verb.ALTER || reading.statement().cursor().sees("COMMENT");
  }

  private Optional<String> newName(int index, String table) {
    return is(index, Verb.ALTER, table)
            && file.get(index).command() instanceof Command.AlterTable change
        ? change.each(Action.RenameTable.class).stream().map(Action.RenameTable::to).findFirst()
        : Optional.empty();
  }

  private boolean is(int index, Verb verb, String table) {
    return holds(index)
        && file.get(index).head().is(verb, ObjectKind.TABLE)
        && file.get(index).head().name().equals(table);
  }

  private boolean holds(int index) {
    return index < file.size();
  }
}
