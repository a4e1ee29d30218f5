package ptahydb.tests.live;

import static org.assertj.core.api.Assertions.assertThat;
import static ptahydb.wire.LockResult.Outcome.ACQUIRED;
import static ptahydb.wire.LockResult.Outcome.BUSY;
import static ptahydb.wire.LockResult.Outcome.LOST;
import static ptahydb.wire.LockResult.Outcome.NOT_ACQUIRED;
import static ptahydb.wire.LockResult.Outcome.RELEASED;
import static tech.ydb.proto.coordination.ConsistencyMode.CONSISTENCY_MODE_RELAXED;
import static tech.ydb.proto.coordination.ConsistencyMode.CONSISTENCY_MODE_STRICT;
import static tech.ydb.proto.coordination.ConsistencyMode.CONSISTENCY_MODE_UNSET;

import ptahydb.tests.harness.Database;
import ptahydb.tests.harness.LiveTest;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.wire.Execution;
import ptahydb.wire.LockResult;

/** The lock node lives at the root, so each of these needs a database to itself. */
class LocksTest {
  private static final String LOCK = "ptah_schema_apply";

  private final RunningProvider provider = RunningProvider.shared();

  @LiveTest(wholeDatabase = true)
  void twoProcessesTakeTurns(Database database) {
    try (var another = new RunningProvider()) {
      // Left open, for the end of its process to release what it holds.
      var first = new ProviderSession(another, database.url());
      try (var second = new ProviderSession(provider, database.url())) {
        assertThat(first.tryLock("a", LOCK).getOutcome()).isEqualTo(ACQUIRED);
        assertThat(second.tryLock("a", LOCK).getOutcome()).isEqualTo(BUSY);
        assertThat(second.tryLock("b", "another name").getOutcome()).isEqualTo(ACQUIRED);
        assertThat(second.releaseLock("a", LOCK).getOutcome()).isEqualTo(NOT_ACQUIRED);
        assertThat(first.checkLock("a", LOCK).getOutcome()).isEqualTo(ACQUIRED);

        assertThat(first.releaseLock("a", LOCK).getOutcome()).isEqualTo(RELEASED);
        assertThat(second.tryLock("c", LOCK).getOutcome()).isEqualTo(ACQUIRED);
      }
      assertThat(first.tryLock("b", LOCK).getOutcome()).isEqualTo(ACQUIRED);
    }
    try (var afterShutdown = new ProviderSession(provider, database.url())) {
      assertThat(afterShutdown.tryLock("a", LOCK).getOutcome()).isEqualTo(ACQUIRED);
    }
  }

  @LiveTest(wholeDatabase = true)
  void nodeIsCreatedOrUpgradedButNeverOverruled(Database database) throws Exception {
    try (var session = new ProviderSession(provider, database.url());
        var node = new LockNodeAdmin(database.url())) {
      takeAndRelease(session, "missing");
      assertThat(node.modes()).containsOnly(CONSISTENCY_MODE_STRICT);

      node.drop();
      node.create(CONSISTENCY_MODE_UNSET);
      takeAndRelease(session, "unset");
      assertThat(node.modes()).containsOnly(CONSISTENCY_MODE_STRICT);

      node.drop();
      node.create(CONSISTENCY_MODE_RELAXED);
      LockResult refused = session.tryLock("relaxed", LOCK);
      assertThat(refused.getOutcome()).isEqualTo(NOT_ACQUIRED);
      assertThat(refused.getDiagnostic().getReason()).contains("ptah_locks", "RELAXED");
      assertThat(node.modes()).containsOnly(CONSISTENCY_MODE_RELAXED);
    }
  }

  @LiveTest(wholeDatabase = true)
  void removingTheNodeStopsTheHoldersWritesForGood(Database database) {
    String create = "CREATE TABLE t (id Int64, PRIMARY KEY (id));";
    try (var holder = new ProviderSession(provider, database.url());
        var successor = new ProviderSession(provider, database.url());
        var node = new LockNodeAdmin(database.url())) {
      assertThat(holder.tryLock("a", LOCK).getOutcome()).isEqualTo(ACQUIRED);

      node.drop();
      assertThat(successor.tryLock("a", LOCK).getOutcome()).isEqualTo(ACQUIRED);

      Execution fenced = holder.execute(create);
      assertThat(fenced.getOutcome()).isEqualTo(Execution.Outcome.NOT_STARTED);
      assertThat(fenced.getDiagnostic().getReason()).contains("was lost");
      assertThat(holder.checkLock("a", LOCK).getOutcome()).isEqualTo(LOST);
      assertThat(holder.releaseLock("a", LOCK).getOutcome()).isEqualTo(LOST);

      assertThat(successor.execute(create).getOutcome()).isEqualTo(Execution.Outcome.APPLIED);
      assertThat(successor.releaseLock("a", LOCK).getOutcome()).isEqualTo(RELEASED);
      assertThat(holder.tryLock("b", LOCK).getOutcome()).isEqualTo(NOT_ACQUIRED);
      assertThat(holder.execute("DROP TABLE t;").getOutcome())
          .isEqualTo(Execution.Outcome.NOT_STARTED);
    }
  }

  private static void takeAndRelease(ProviderSession session, String handle) {
    assertThat(session.tryLock(handle, LOCK).getOutcome()).isEqualTo(ACQUIRED);
    assertThat(session.releaseLock(handle, LOCK).getOutcome()).isEqualTo(RELEASED);
  }
}
