package ptahydb.database.inspect;

import java.util.Optional;
import java.util.Set;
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
  /** The seed ledger and the embedding store carry no marker, so their names are all there is. */
  private static final Set<String> ROOT_NAMES =
      Set.of(
          "schema_seeds",
          "ptah_embedding_generation",
          "ptah_embedding_run",
          "ptah_embedding_event",
          "ptah_embedding_pointer");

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
    return ROOT_NAMES.contains(path.toString())
        ? Optional.of(new Finding.Unread(subject, Reason.of("Ptah keeps its own records there")))
        : Optional.empty();
  }
}
