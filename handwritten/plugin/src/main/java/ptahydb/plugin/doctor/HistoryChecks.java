package ptahydb.plugin.doctor;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;

import com.google.protobuf.Message;
import java.util.List;
import java.util.Optional;
import ptahydb.database.inspect.Finding;
import ptahydb.database.session.Session;
import ptahydb.database.store.RecordKind;
import ptahydb.database.store.RecordStore;
import ptahydb.database.store.StoreTables;
import ptahydb.generated.Store;
import ptahydb.kernel.Reason;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.StoreLayout.Purpose;
import ptahydb.plugin.doctor.Check.Topic;
import ptahydb.plugin.wire.StoredRecords;
import ptahydb.wire.HistoryRevision;
import ptahydb.wire.RepeatableRow;

/**
 * The state of every migration history. A record's error and statement may hold a secret, so
 * neither is shown.
 *
 * @param running whether a run holds the lock, so that an unfinished record may be its own
 */
record HistoryChecks(Report report, Session session, boolean running) {
  /** One migration of either kind of record. */
  private record Migration(Reason label, boolean finished) {}

  void examine(List<Finding> findings) {
    List<Finding.StoreTable> tables =
        findings.stream()
            .filter(Finding.StoreTable.class::isInstance)
            .map(Finding.StoreTable.class::cast)
            .filter(table ->
                table.purpose() == Purpose.HISTORY || table.purpose() == Purpose.REPEATABLE)
            .toList();
    if (tables.isEmpty()) {
      report.add(Check.ok(Topic.HISTORY, Reason.of("no migration has run here")));
    }
    for (Finding.StoreTable table : tables) {
      report
          .attempt(
              Topic.HISTORY,
              Reason.of("let the user read the table, and undo any edit made to it by hand"),
              () -> migrations(table))
          .ifPresent(migrations -> judge(table.path(), migrations));
    }
  }

  private List<Migration> migrations(Finding.StoreTable table) {
    if (table.purpose() == Purpose.REPEATABLE) {
      return records(StoredRecords.REPEATABLES, table).stream()
          .map(row ->
              new Migration(
                  Reason.of("repeatable migration %s", name(row.getIdentity())),
                  row.getState() == RepeatableRow.State.APPLIED))
          .toList();
    }
    boolean atlas =
        session
            .connection()
            .describeTable(table.path().absolute(session.root()))
            .flatMap(described -> StoreTables.recognize(table.path().name(), described))
            .equals(Optional.of(Store.ATLAS_HISTORY));
    return records(atlas ? StoredRecords.ATLAS : StoredRecords.NATIVE, table).stream()
        .map(revision ->
            new Migration(
                Reason.of(
                    "migration %s (%s of %s units)",
                    name(revision.getVersion()),
                    number(revision.getApplied()),
                    number(revision.getTotal())),
                atlas
                    ? revision.getApplied() == revision.getTotal() && revision.getError().isEmpty()
                    : revision.getState() == HistoryRevision.State.APPLIED))
        .toList();
  }

  private <M extends Message> List<M> records(RecordKind<M> kind, Finding.StoreTable table) {
    return new RecordStore<>(session, kind, table.path().directory(), table.path().name(), "")
        .all(StoredRecords.MAX_RECORDS)
        .orElse(List.of());
  }

  private void judge(SchemePath table, List<Migration> migrations) {
    if (migrations.stream().allMatch(Migration::finished)) {
      report.add(
          Check.ok(
              Topic.HISTORY,
              Reason.of(
                  "table %s records no unfinished migration (applied: %s)",
                  table, number(migrations.size()))));
    }
    migrations.stream()
        .filter(migration -> !migration.finished())
        .map(migration -> Reason.of("%s is unfinished in table %s", migration.label(), table))
        .map(this::unfinished)
        .forEach(report::add);
  }

  private Check unfinished(Reason detail) {
    return running
        ? Check.warning(Topic.HISTORY, detail, Reason.of("wait for the run that holds the lock"))
        : Check.problem(
            Topic.HISTORY,
            detail,
            Reason.of(
                "read its error with ptah migrations status; resume with --allow-dirty, or, if a unit's outcome is unknown, inspect the database and use ptah migrations repair"));
  }
}
