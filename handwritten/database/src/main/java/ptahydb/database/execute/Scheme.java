package ptahydb.database.execute;

import ptahydb.engine.script.Inputs;
import ptahydb.database.connection.Connection;
import ptahydb.database.describe.HeldTable;
import ptahydb.database.describe.TableDescriptions;
import ptahydb.database.inspect.Directories;
import ptahydb.database.session.Session;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Known;

/** The database as one batch sees it. */
record Scheme(Session session, Directories directories, Inputs inputs) {
  Connection connection() {
    return session.connection();
  }

  String absolute(SchemePath path) {
    return path.absolute(session.root());
  }

  Known<HeldTable> table(SchemePath path) {
    return connection()
        .describeTable(absolute(path))
        .map(described -> TableDescriptions.table(session, path, described))
        .orElseGet(Scheme::undescribed);
  }

  static <T> Known<T> undescribed() {
    return new Known.Unread<>(Reason.of("YDB describes nothing of that kind at its path"));
  }

  void refuseNestedDatabase(SchemePath path) {
    directories
        .nestedDatabaseAbove(path)
        .ifPresent(database -> {
          throw Refusal.precondition("%s is another database; connect to it instead", database);
        });
  }

  void requireFree(SchemePath path) {
    refuseNestedDatabase(path);
    directories
        .occupant(path)
        .ifPresent(entry -> {
          throw Refusal.precondition(
              "its path holds an entry of type %s already", Reason.term(entry.getType().name()));
        });
  }

  /** Confirms that a write which YDB took has left a path free. */
  void confirmGone(SchemePath path) {
    directories.dropped(path);
    if (directories.occupant(path).isPresent()) {
      throw Refusal.precondition("its path is still taken");
    }
  }
}
