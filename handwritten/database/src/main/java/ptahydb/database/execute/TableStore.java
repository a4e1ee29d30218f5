package ptahydb.database.execute;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.describe.HeldTable;
import ptahydb.database.describe.TableDescriptions;
import ptahydb.engine.family.changefeed.ChangefeedRules;
import ptahydb.engine.statement.Reading;
import ptahydb.engine.table.RebuildPaths;
import ptahydb.engine.table.Sequences;
import ptahydb.engine.table.TableRules;
import ptahydb.engine.table.Tables;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.ydb.table.CreateTableRequest;

/** A whole table, which is created or dropped. */
final class TableStore extends ObjectStore<YdbTable> {
  TableStore(Scheme scheme) {
    super(scheme);
  }

  /** Whether a table's rows are still of the shape that a plan knew. */
  static boolean sameRows(YdbTable planned, YdbTable held) {
    return YdbTable.COLUMNS.same(
            TableRules.INSTANCE.withoutIdle(planned), TableRules.INSTANCE.withoutIdle(held))
        && planned.key().equals(held.key())
        && Tables.storedByColumn(planned) == Tables.storedByColumn(held);
  }

  @Override
  Reading<YdbTable> read(Subject subject) {
    HeldTable held = Procedure.present(scheme.table(subject.path()));
    // No plan can have weighed the loss of a changefeed that cannot be read.
    return new Reading<>(
        new Known.Present<>(held.table()),
        List.of(),
        held.whyUnknown(ChangefeedRules.INSTANCE, subject));
  }

  @Override
  boolean unchanged(Operation<YdbTable> operation, YdbTable planned, YdbTable held) {
    return sameRows(planned, held);
  }

  @Override
  public Runnable prepare(Operation<YdbTable> operation) {
    if (operation.change().after().filter(Tables::storedByColumn).isPresent()
        && scheme.connection().monitoring().isEmpty()) {
      throw Refusal.precondition("%s", TableDescriptions.needsMonitoring());
    }
    halfSwapped(operation)
        .ifPresent(paths -> {
          YdbTable fresh = Procedure.present(scheme.table(paths.fresh())).table();
          if (!operation.rules().satisfies(fresh, operation.change().after().orElseThrow())) {
            throw Refusal.precondition(
                "its rebuild stopped between two renames; apply that rebuild's schema again, or rename %s back",
                paths.retired());
          }
        });
    return super.prepare(operation);
  }

  /** The host plans a creation for a table that a rebuild left under another name. */
  private Optional<RebuildPaths> halfSwapped(Operation<YdbTable> operation) {
    return operation.change() instanceof Change.Create
        ? new Leftovers(scheme).halfSwapped(operation.subject().path())
        : Optional.empty();
  }

  /** YQL gives a sequence its start only by a restart, after which it can never change again. */
  @Override
  public List<Supplier<WriteOutcome>> writes(Operation<YdbTable> operation) {
    Optional<RebuildPaths> unfinished = halfSwapped(operation);
    if (unfinished.isPresent()) {
      RebuildPaths paths = unfinished.get();
      return List.of(
          () -> scheme.rename(List.of(Map.entry(paths.fresh(), paths.table()))),
          () -> {
            Refusal.checking(
                Leftovers.whereabouts(paths), () -> new Leftovers(scheme).settle(paths));
            return new WriteOutcome.Applied();
          });
    }
    if (operation.change() instanceof Change.Create<YdbTable>(YdbTable table)
        && (table.columns().stream().anyMatch(Sequences::tuned)
            || !table.properties().attributes().isEmpty()
            || operation.whyNoText().isPresent())) {
      CreateTableRequest request =
          NativeTables.creation(scheme.absolute(operation.subject().path()), table);
      return List.of(() -> scheme.connection().createTable(request));
    }
    return super.writes(operation);
  }
}
