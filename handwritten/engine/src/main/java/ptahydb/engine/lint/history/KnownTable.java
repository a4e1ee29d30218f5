package ptahydb.engine.lint.history;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import ptahydb.engine.statement.Action;
import ptahydb.engine.statement.Command;
import ptahydb.engine.statement.Options;
import ptahydb.engine.table.DeclaredTypes;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;

/** What the directory says of one table. Of a table it did not create, only what it added. */
public final class KnownTable {
  private static final String DEFAULT_FAMILY = "default";

  /** The sequence behind a Serial column. */
  public record Sequence(ColumnType.Kind kind, boolean restarted) {}

  private final Journal journal;
  private final Map<String, Boolean> columns = new HashMap<>();
  private final Map<String, Boolean> families = new HashMap<>();
  private final Map<String, Boolean> changefeeds = new TreeMap<>();
  private final Map<String, Action.AddIndex> indexes = new TreeMap<>();
  private final Map<String, Sequence> sequences = new HashMap<>();
  private final Map<Command.Part, Token> comments = new HashMap<>();
  private final boolean created;
  private final boolean columnStore;
  private final boolean listsColumns;
  private Partitioning partitioning = Partitioning.UNKNOWN;
  private String ttlColumn = "";

  /** A table that was created elsewhere. */
  KnownTable(Journal journal) {
    this.journal = journal;
    this.created = false;
    this.columnStore = false;
    this.listsColumns = false;
  }

  KnownTable(Journal journal, Command.CreateTable creation) {
    this.journal = journal;
    this.created = true;
    this.columnStore = creation.columnStore();
    this.listsColumns = !creation.fromQuery();
    this.partitioning = Partitioning.created(creation.options());
    creation.actions().forEach(this::apply);
    for (Action.AddColumn column : creation.each(Action.AddColumn.class)) {
      DeclaredTypes.serialKind(column.type())
          .ifPresent(kind -> sequences.put(column.name(), new Sequence(kind, false)));
    }
  }

  public boolean isRowTable() {
    return created && !columnStore;
  }

  public boolean isColumnTable() {
    return columnStore;
  }

  /** Whether {@link #columns} are all that the table has. */
  public boolean listsColumns() {
    return listsColumns;
  }

  public Set<String> columns() {
    return Collections.unmodifiableSet(columns.keySet());
  }

  /** By name. */
  public Map<String, Action.AddIndex> indexes() {
    return Collections.unmodifiableMap(indexes);
  }

  public Optional<String> anyChangefeed() {
    return changefeeds.keySet().stream().findFirst();
  }

  public boolean lacksFamily(String family) {
    return created && !family.equals(DEFAULT_FAMILY) && !families.containsKey(family);
  }

  public boolean expiresBy(String column) {
    return !ttlColumn.isEmpty() && ttlColumn.equals(column);
  }

  public Partitioning partitioning() {
    return partitioning;
  }

  /** The first token of the statement that gave a part its comment. */
  public Optional<Token> comment(Command.Part part) {
    return Optional.ofNullable(comments.get(part));
  }

  Optional<Sequence> sequence(String column) {
    return Optional.ofNullable(sequences.get(column));
  }

  void restart(String column) {
    sequence(column)
        .ifPresent(old -> journal.set(sequences, column, new Sequence(old.kind(), true)));
  }

  void comment(Command.Part part, @Nullable Token statement) {
    journal.set(comments, part, statement);
  }

  /** Takes a whole statement's settings, since YDB applies them as one change. */
  void repartition(Options options) {
    Partitioning before = partitioning;
    journal.onRollback(() -> partitioning = before);
    partitioning = before.altered(options);
  }

  void apply(Action action) {
    if (!action.usedFamily().isEmpty()) {
      journal.set(families, action.usedFamily(), true);
    }
    switch (action) {
      case Action.AddColumn column -> journal.set(columns, column.name(), true);
      case Action.AddIndex index -> journal.set(indexes, index.name(), index);
      case Action.AddFamily(String name) -> journal.set(families, name, true);
      case Action.AddChangefeed(String name) -> journal.set(changefeeds, name, true);
      case Action.DropColumn(String name) -> {
        journal.set(columns, name, null);
        journal.set(sequences, name, null);
      }
      case Action.DropIndex(String name) -> journal.set(indexes, name, null);
      case Action.DropChangefeed(String name) -> journal.set(changefeeds, name, null);
      case Action.RenameIndex(String from, String to) -> {
        Action.AddIndex index = indexes.get(from);
        journal.set(indexes, from, null);
        journal.set(indexes, to, index);
      }
      case Action.Configure(Options options) ->
          options.get("TTL").map(Options.Option::value).ifPresent(this::readTtl);
      case Action.Reset(Options keys) -> {
        if (keys.has("TTL")) {
          expireBy("");
        }
      }
      case Action.AddKey _, Action.RenameTable _, Action.UseFamily _, Action.Other _ -> {}
    }
  }

  private void readTtl(Cursor in) {
    expireBy(in.skipPast("ON") ? in.peek().value().orElse("") : "");
  }

  private void expireBy(String column) {
    String before = ttlColumn;
    journal.onRollback(() -> ttlColumn = before);
    ttlColumn = column;
  }
}
