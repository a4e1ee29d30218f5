package ptahydb.database.execute;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import ptahydb.database.connection.Connection;
import ptahydb.database.connection.ResendCheck;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.describe.HeldTable;
import ptahydb.database.describe.TableDescriptions;
import ptahydb.database.inspect.Directories;
import ptahydb.database.session.Session;
import ptahydb.engine.script.Inputs;
import ptahydb.engine.table.TableRules;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Known;
import ptahydb.wire.ydb.scheme.Entry;
import tech.ydb.proto.table.YdbTable.RenameTablesRequest;

/**
 * The database as one batch sees it.
 *
 * @param accessChanged the absolute paths on which the batch itself has granted or revoked
 */
record Scheme(Session session, Directories directories, Inputs inputs, Set<String> accessChanged) {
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

  Entry entry(SchemePath path) {
    return connection().describePath(absolute(path)).orElseThrow(Procedure::stale);
  }

  /**
   * Makes a write from within another, and refuses unless it is confirmed. The check that let the
   * outer one begin no longer holds, and is not made again.
   */
  void write(Supplier<WriteOutcome> write) {
    ResendCheck.over(() -> {}, () -> session.guard().write(write)).require();
  }

  WriteOutcome drop(SchemePath table) {
    return connection().execute(TableRules.drop(table));
  }

  /** Moves each table to its new path, in one request. */
  WriteOutcome rename(List<Map.Entry<SchemePath, SchemePath>> moves) {
    var request = RenameTablesRequest.newBuilder();
    moves.forEach(move ->
        request
            .addTablesBuilder()
            .setSourcePath(absolute(move.getKey()))
            .setDestinationPath(absolute(move.getValue())));
    return connection().renameTables(request.build());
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

  /** One listing answers for a whole directory. Each write still checks its own path. */
  void requireUnlisted(SchemePath path) {
    refuseNestedDatabase(path);
    if (directories.entries(path.directory()).containsKey(path.name())) {
      requireFree(path);
    }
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
