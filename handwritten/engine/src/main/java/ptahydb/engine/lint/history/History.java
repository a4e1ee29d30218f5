package ptahydb.engine.lint.history;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import ptahydb.engine.statement.Action;
import ptahydb.engine.statement.Command;
import ptahydb.engine.statement.Head;
import ptahydb.engine.statement.Head.Verb;
import ptahydb.engine.statement.ObjectKind;
import ptahydb.engine.statement.Reading;

/** The objects that the statements so far have left, by their names as written. */
public final class History {
  private static final String SEQUENCE_MARK = "/_serial_column_";

  /** A Serial column. */
  public record Serial(String table, String column, KnownTable.Sequence sequence) {}

  final Journal journal = new Journal();
  private final Map<String, KnownTable> tables = new HashMap<>();
  private final Map<String, List<String>> tablesOfViews = new HashMap<>();
  private final Map<String, Map<String, Boolean>> viewsOfTables = new HashMap<>();
  private final Map<String, Boolean> failedOver = new HashMap<>();

  /** A table that no statement has named knows nothing. */
  public KnownTable table(String name) {
    KnownTable table = tables.get(name);
    return table == null ? new KnownTable(journal) : table;
  }

  public Optional<String> anyViewOf(String table) {
    return viewsOfTables.getOrDefault(table, Map.of()).keySet().stream().findFirst();
  }

  public boolean isFailedOver(String replication) {
    return failedOver.containsKey(replication);
  }

  /**
   * The column whose sequence an ALTER SEQUENCE names. Its path is absolute and the database is not
   * known, so the table is the longest known name that the path ends in.
   */
  public Optional<Serial> serialAlteredBy(Head head) {
    int mark = head.name().lastIndexOf(SEQUENCE_MARK);
    if (!head.is(Verb.ALTER, ObjectKind.SEQUENCE) || mark < 0) {
      return Optional.empty();
    }
    String column = head.name().substring(mark + SEQUENCE_MARK.length());
    String path = head.name().substring(0, mark);
    while (!tables.containsKey(path) && path.contains("/")) {
      path = path.substring(path.indexOf('/') + 1);
    }
    String table = path;
    return table(table).sequence(column).map(sequence -> new Serial(table, column, sequence));
  }

  /** Applies a statement, and shows each clause of an ALTER TABLE before it applies that. */
  void apply(Reading reading, Optional<String> prefix, Consumer<Action> beforeAction) {
    Head head = reading.head();
    switch (reading.command()) {
      case Command.CreateTable creation -> {
        if (!(head.guarded() && tables.containsKey(head.name()))) {
          journal.set(tables, head.name(), new KnownTable(journal, creation));
        }
      }
      case Command.AlterTable change -> alter(change, beforeAction);
      case Command.CreateView(List<String> read) -> {
        if (!(head.guarded() && tablesOfViews.containsKey(head.name()))) {
          view(head.name(), read);
        }
      }
      case Command.Comment(String table, Command.Part part, boolean removes) -> {
        if (prefix.isEmpty() && !table.startsWith("/")) {
          table(table).comment(part, removes ? null : reading.statement().tokens().getFirst());
        }
      }
      case Command.Write _ -> {}
      case Command.Other _ -> apply(head);
    }
  }

  private void apply(Head head) {
    if (head.is(Verb.DROP, ObjectKind.TABLE)) {
      journal.set(tables, head.name(), null);
    } else if (head.is(Verb.DROP, ObjectKind.VIEW)) {
      view(head.name(), null);
    } else if (head.kind() == ObjectKind.SEQUENCE && head.rest().skipPast("RESTART")) {
      serialAlteredBy(head).ifPresent(serial -> table(serial.table()).restart(serial.column()));
    } else if (head.kind() == ObjectKind.ASYNC_REPLICATION) {
      if (head.verb() != Verb.ALTER) {
        journal.set(failedOver, head.name(), null);
      } else if (head.options().is("STATE", "DONE")) {
        journal.set(failedOver, head.name(), true);
      }
    }
  }

  private void alter(Command.AlterTable change, Consumer<Action> beforeAction) {
    KnownTable table = table(change.table());
    journal.set(tables, change.table(), table);
    for (Action action : change.actions()) {
      beforeAction.accept(action);
      table.apply(action);
    }
    table.repartition(change.options());
    for (Action.RenameTable rename : change.each(Action.RenameTable.class)) {
      journal.set(tables, change.table(), null);
      journal.set(tables, rename.to(), table);
    }
  }

  private void view(String name, @Nullable List<String> read) {
    tablesOfViews.getOrDefault(name, List.of()).forEach(table -> link(table, name, null));
    journal.set(tablesOfViews, name, read);
    tablesOfViews.getOrDefault(name, List.of()).forEach(table -> link(table, name, true));
  }

  private void link(String table, String view, @Nullable Boolean linked) {
    journal.set(viewsOfTables.computeIfAbsent(table, _ -> new TreeMap<>()), view, linked);
  }
}
