package ptahydb.database.inspect;

import java.util.Optional;
import ptahydb.database.store.StoreTables;
import ptahydb.engine.table.RebuildMarks;
import ptahydb.engine.table.RebuildPaths;
import ptahydb.generated.RebuildMark;
import ptahydb.generated.Store;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.ydb.table.DescribeTableResult;

/** The tables that a tool writes and no schema declares, which a plan must not drop. */
final class OwnTables {
  private OwnTables() {}

  /** What a read reports in place of such a table. */
  static Optional<Finding> instead(SchemePath path, DescribeTableResult table) {
    Subject subject = Subject.table(path);
    if (table.containsAttributes("__async_replica")) {
      return Optional.of(new Finding.Unread(subject, Reason.of("an async replication writes it")));
    }
    Optional<RebuildMark> mark =
        Optional.ofNullable(table.getAttributesMap().get(RebuildMarks.ATTRIBUTE))
            .flatMap(RebuildMarks::read)
            .filter(found -> RebuildMarks.isScratch(found, path));
    if (mark.isPresent()) {
      return Optional.of(
          new Finding.Leftover(
              path,
              Reason.of(
                  "an unfinished rebuild of table %s left it; the next schema apply of that table drops it, unless it holds rows of its own",
                  RebuildPaths.of(path, mark.get()).table())));
    }
    Optional<Store> store =
        Refusal.concerning(subject, () -> StoreTables.recognize(path.name(), table));
    if (store.isPresent()) {
      return Optional.of(new Finding.StoreTable(path, store.get().purpose()));
    }
    return StoreTables.named(path)
        .map(named ->
            StoreTables.holds(named, table)
                ? new Finding.StoreTable(path, named.purpose())
                : new Finding.Unread(
                    subject, Reason.of("Ptah keeps that name for its own records")));
  }
}
