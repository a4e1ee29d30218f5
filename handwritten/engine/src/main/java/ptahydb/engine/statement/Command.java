package ptahydb.engine.statement;

import java.util.List;
import ptahydb.kernel.yql.Cursor;

/** What a statement does to tables, where its {@link Head} does not say it all. */
public sealed interface Command {
  /** A statement that names a table and defines parts of it. */
  sealed interface OnTable extends Command {
    String table();

    List<Action> actions();

    default <A extends Action> List<A> each(Class<A> kind) {
      return actions().stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** The table's settings, from all the statement's clauses. */
    default Options options() {
      return Options.join(
          each(Action.Configure.class).stream().map(Action.Configure::options).toList());
    }
  }

  /** {@code fromQuery}: its columns are those of a query, and so unknown. */
  record CreateTable(String table, List<Action> actions, boolean columnStore, boolean fromQuery)
      implements OnTable {
    public List<String> key() {
      return each(Action.AddKey.class).stream().flatMap(key -> key.columns().stream()).toList();
    }
  }

  record AlterTable(String table, List<Action> actions) implements OnTable {}

  record CreateView(List<String> tables) implements Command {}

  /** Ptah's COMMENT ON of a column or an index. {@code removes}: its text is NULL or empty. */
  record Comment(String table, Part part, boolean removes) implements Command {}

  /** A column or an index of a table. */
  record Part(TableElement kind, String name) {}

  /** A statement that changes the rows of a table. {@code body} follows the table's name. */
  record Write(Verb verb, boolean batch, String table, Cursor body) implements Command {
    /** INSERT stands for UPSERT and REPLACE too. */
    public enum Verb {
      INSERT,
      UPDATE,
      DELETE
    }

    /** A new cursor each time. */
    @Override
    public Cursor body() {
      return body.fork();
    }
  }

  record Other() implements Command {}
}
