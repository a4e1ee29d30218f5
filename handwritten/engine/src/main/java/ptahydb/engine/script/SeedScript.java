package ptahydb.engine.script;

import java.util.Optional;
import java.util.Set;
import ptahydb.engine.script.Workload.Work;
import ptahydb.kernel.yql.Splitter;
import ptahydb.kernel.yql.YqlFault;
import ptahydb.kernel.yql.YqlText;

/** A seed file, which must commit as a whole with its entry in the ledger. */
public final class SeedScript {
  private SeedScript() {}

  /**
   * The one query that runs the file, or nothing if it has no statement.
   *
   * @throws YqlFault at the first thing that cannot run in a transaction
   */
  public static Optional<String> of(String text) {
    var workload = new Workload();
    new Splitter(YqlText.of(text))
        .stream()
            .forEach(statement -> {
              Set<Work> work = workload.of(statement);
              if (work.contains(Work.SCHEME)
                  || work.contains(Work.BATCH)
                  || work.contains(Work.TRANSACTION_CONTROL)) {
                throw YqlFault.unsupported(
                    statement.tokens().getFirst(),
                    "a seed runs in one transaction, which takes no schema change, BATCH or transaction control; move the statement to a migration");
              }
            });
    // Data statements in a row are one unit.
    return MigrationUnits.of(text, Integer.MAX_VALUE).stream()
        .map(MigrationUnits.Unit::yql)
        .findFirst();
  }
}
