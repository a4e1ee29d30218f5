package ptahydb.sandbox.operation;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.OVERLOADED;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.IssueCode;
import ptahydb.sandbox.core.Timers;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.table.Table;
import tech.ydb.proto.table.YdbTable.TableIndex;

/** Lets scheme changes run: within the quota, on a path that no build holds, and as builds. */
public final class SchemeShard {
  private static final String OVER_QUOTA =
      "Request exceeded a limit on the number of schema operations, try again later.";

  private final Object lock;
  private final SchemeTree tree;
  private final Timers timers;
  private final Consumer<Write> record;
  private final List<Build> builds = new ArrayList<>();
  private long lastBuild;
  private Duration buildTime = Duration.ZERO;
  private Duration quotaPeriod = Duration.ZERO;
  private int quotaLeft;

  /**
   * Its methods are called with {@code lock} held, which a call gives up while it awaits a build.
   */
  public SchemeShard(Object lock, SchemeTree tree, Timers timers, Consumer<Write> record) {
    this.lock = lock;
    this.tree = tree;
    this.timers = timers;
    this.record = record;
  }

  public void limit(int operations, Duration period) {
    quotaLeft = operations;
    quotaPeriod = period;
  }

  public void slowBuilds(Duration time) {
    buildTime = time;
  }

  /** Oldest first. One stays after its end, until it is removed from this list. */
  public List<Build> builds() {
    return builds;
  }

  public void run(SchemeChange change, Runnable apply) {
    if (change.inQuery() && !change.path().equals(SchemePath.DATABASE)) {
      tree.requireRightToChange(change.path());
    }
    takeQuota(change);
    for (Build build : builds) {
      if (build.holds(change.path())) {
        throw new Failure(
            IssueCode.PATH_IS_BUSY,
            "path '" + change.path() + "' has been locked by tx: " + build.id());
      }
    }
    Runnable recorded =
        () -> {
          apply.run();
          record.accept(new Write(List.of(change.statement()), List.of()));
        };
    change.build().ifPresentOrElse(index -> build(change.path(), index, recorded), recorded);
  }

  /** YDB's query processor has no status for this refusal, which its other callers do have. */
  private void takeQuota(SchemeChange change) {
    if (quotaPeriod.isZero()) {
      return;
    }
    if (quotaLeft == 0) {
      throw change.inQuery() && change.build().isEmpty()
          ? new Failure(
                  GENERIC_ERROR,
                  "Scheme operation failed, status: ExecError, reason: " + OVER_QUOTA)
              .within(IssueCode.EXECUTION, "Execution")
          : new Failure(OVERLOADED, OVER_QUOTA);
    }
    quotaLeft--;
    timers.after(quotaPeriod, () -> quotaLeft++);
  }

  private void build(SchemePath path, TableIndex index, Runnable apply) {
    Optional<Table> table = tree.find(path, Table.class);
    var build =
        new Build(
            ++lastBuild,
            path,
            index,
            () -> {
              table.ifPresent(Table::endBuild);
              synchronized (lock) {
                lock.notifyAll();
              }
            });
    if (buildTime.isZero()) {
      build.complete(apply);
    } else {
      table.filter(_ -> !index.getName().isEmpty()).ifPresent(held -> held.startBuild(index));
      timers.after(buildTime, () -> build.complete(apply));
    }
    builds.add(build);
    await(build);
    build.report();
  }

  private void await(Build build) {
    synchronized (lock) {
      try {
        while (build.running()) {
          lock.wait();
        }
      } catch (InterruptedException _) {
        build.cancel();
        Thread.currentThread().interrupt();
      }
    }
  }
}
