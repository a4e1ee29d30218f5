package ptahydb.database.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.database.testing.ScriptedServer.COORDINATION;
import static tech.ydb.proto.coordination.ConsistencyMode.CONSISTENCY_MODE_STRICT;
import static tech.ydb.proto.coordination.ConsistencyMode.CONSISTENCY_MODE_UNSET;

import io.grpc.Status;
import org.junit.jupiter.api.Test;
import ptahydb.database.lock.LockAnswer.NotAcquired;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.coordination.SessionRequest.AcquireSemaphore;
import tech.ydb.proto.coordination.SessionRequest.RequestCase;
import tech.ydb.proto.coordination.SessionResponse;

class AcquisitionTest extends LockFixture {
  @Test
  void requestsAreThoseThatOtherProvidersExcludeEachOtherWith() {
    hold();

    var start = node.received(RequestCase.SESSION_START).getFirst().getSessionStart();
    var acquire = node.received(RequestCase.ACQUIRE_SEMAPHORE).getFirst().getAcquireSemaphore();
    assertThat(start.getPath()).isEqualTo("/local/ptah_locks");
    assertThat(start.getTimeoutMillis()).isEqualTo(10_000);
    assertThat(start.getProtectionKey()).hasSize(16);
    assertThat(start.getDescription()).isEqualTo("ptah-ydb-plugin");
    assertThat(acquire.toBuilder().clearReqId().build())
        .isEqualTo(
            AcquireSemaphore.newBuilder().setName(LOCK).setCount(-1).setEphemeral(true).build());
  }

  @Test
  void handleAcquiresAtMostOnce() {
    node.acquires(StatusCode.SUCCESS, false);
    assertThat(locks.acquire("busy", LOCK)).isEqualTo(new LockAnswer.Busy());
    node.acquires(StatusCode.SUCCESS, true);

    assertThat(locks.acquire("busy", LOCK)).isEqualTo(new LockAnswer.Busy());
    assertThat(locks.check("busy", LOCK)).isInstanceOf(NotAcquired.class);
    assertThat(locks.release("busy", LOCK)).isInstanceOf(NotAcquired.class);
    assertThat(locks.release("overtaken", LOCK)).isInstanceOf(NotAcquired.class);
    assertThat(locks.acquire("overtaken", LOCK)).isInstanceOf(NotAcquired.class);
    assertThat(node.received(RequestCase.ACQUIRE_SEMAPHORE)).hasSize(1);
    assertThat(node.received(RequestCase.SESSION_STOP)).hasSize(1);
  }

  @Test
  void handleIsBoundToItsName() {
    hold();

    assertThatThrownBy(() -> locks.release("held", "other")).hasMessageContaining("another name");
    assertThat(locks.check("held", LOCK)).isEqualTo(new LockAnswer.Held());
  }

  @Test
  void sessionHoldsSixteenLocks() {
    for (int i = 0; i < 16; i++) {
      assertThat(locks.acquire("h" + i, "n" + i)).isEqualTo(new LockAnswer.Held());
    }

    assertAnswer(locks.acquire("h16", LOCK), NotAcquired.class, "already holds 16 locks");
    assertThat(locks.release("h0", "n0")).isEqualTo(new LockAnswer.Released());
    hold();
  }

  @Test
  void sessionKeeps1024Handles() {
    for (int i = 0; i < 1024; i++) {
      locks.release("h" + i, LOCK);
    }

    assertAnswer(locks.acquire("one more", LOCK), NotAcquired.class, "1024 lock attempts");
  }

  @Test
  void waitForABusyLockOutlastsTheHandleLimit() {
    for (int i = 0; i < 1020; i++) {
      locks.release("overtaken" + i, LOCK);
    }
    node.acquires(StatusCode.SUCCESS, false);
    for (int i = 0; i < 10; i++) {
      assertThat(locks.acquire("poll" + i, LOCK)).isEqualTo(new LockAnswer.Busy());
    }
    node.acquires(StatusCode.SUCCESS, true);

    assertThat(locks.acquire("overtaken0", LOCK)).isInstanceOf(NotAcquired.class);
    hold();
  }

  @Test
  void acquisitionWhoseAnswerIsLostIsUnknownAndNotRepeated() {
    node.on(RequestCase.ACQUIRE_SEMAPHORE, (call, _) -> call.end(Status.UNAVAILABLE));

    assertThat(locks.acquire("h", LOCK)).isInstanceOf(LockAnswer.Unknown.class);
    assertThat(locks.release("h", LOCK)).isInstanceOf(LockAnswer.Unknown.class);
    assertFenced();
    assertThat(node.received(RequestCase.ACQUIRE_SEMAPHORE)).hasSize(1);
  }

  @Test
  void unclearAcquisitionHoldsNothingOnceItsSessionHasStopped() {
    node.acquires(StatusCode.UNAVAILABLE, true);

    assertAnswer(locks.acquire("h", LOCK), NotAcquired.class, "did not say whether");
    locks.guard().check();
  }

  @Test
  void userRefusedTheSessionTakesTheLockOnceGranted() {
    var failure = SessionResponse.Failure.newBuilder().setStatus(StatusCode.UNAUTHORIZED);
    node.on(
        RequestCase.SESSION_START,
        (call, _) -> call.reply(SessionResponse.newBuilder().setFailure(failure)));
    assertAnswer(locks.acquire("h1", LOCK), NotAcquired.class, "grant the user");

    var granted = new ScriptedNode(server);
    granted.acquires(StatusCode.UNAUTHORIZED, false);
    assertAnswer(locks.acquire("h2", LOCK), NotAcquired.class, "ydb.granular.update_row");

    granted.acquires(StatusCode.SUCCESS, true);
    hold();
  }

  @Test
  void eachRightMissingOnTheNodeIsNamed() {
    server.on(COORDINATION + "CreateNode", call -> call.answer(StatusCode.UNAUTHORIZED));
    server.on(COORDINATION + "AlterNode", call -> call.answer(StatusCode.UNAUTHORIZED));

    server.on(ScriptedNode.DESCRIBE_NODE, call -> call.answer(StatusCode.SCHEME_ERROR));
    assertAnswer(locks.acquire("h1", LOCK), NotAcquired.class, "may not create it");
    server.on(ScriptedNode.DESCRIBE_NODE, call -> call.answer(StatusCode.UNAUTHORIZED));
    assertAnswer(
        locks.acquire("h2", LOCK), NotAcquired.class, "may not describe the coordination node");
    node.hasModes(CONSISTENCY_MODE_UNSET, CONSISTENCY_MODE_UNSET);
    assertAnswer(locks.acquire("h3", LOCK), NotAcquired.class, "ydb.granular.alter_schema");
    assertThat(server.calls(ScriptedNode.SESSION)).isEmpty();
  }

  @Test
  void nodeThatAnotherRunCreatedFirstIsUsed() {
    server.on(ScriptedNode.DESCRIBE_NODE, call -> call.answer(StatusCode.SCHEME_ERROR));
    server.on(
        COORDINATION + "CreateNode",
        call -> {
          node.hasModes(CONSISTENCY_MODE_STRICT, CONSISTENCY_MODE_STRICT);
          call.answer(StatusCode.ALREADY_EXISTS);
        });

    hold();
  }

  @Test
  void nodeThatSomeoneConfiguredIsRefusedUnchanged() {
    server.on(COORDINATION + "AlterNode", call -> call.answer(StatusCode.SUCCESS));
    node.hasModes(CONSISTENCY_MODE_UNSET, CONSISTENCY_MODE_STRICT);

    assertAnswer(
        locks.acquire("h", LOCK),
        NotAcquired.class,
        "\"/local/ptah_locks\" has read consistency UNSET and attach consistency STRICT");
    assertThat(server.calls(COORDINATION + "AlterNode")).isEmpty();
  }
}
