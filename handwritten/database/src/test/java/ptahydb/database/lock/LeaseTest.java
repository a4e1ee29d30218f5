package ptahydb.database.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;
import static ptahydb.database.testing.ScriptedServer.QUERY;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SUCCESS;
import static tech.ydb.proto.coordination.ConsistencyMode.CONSISTENCY_MODE_RELAXED;

import io.grpc.Context;
import io.grpc.Status;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.lock.LockAnswer.Lost;
import ptahydb.database.testing.ScriptedServer.Call;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.coordination.SemaphoreSession;
import tech.ydb.proto.coordination.SessionRequest.RequestCase;
import tech.ydb.proto.coordination.SessionResponse;

class LeaseTest extends LockFixture {
  private static final String EXECUTE = QUERY + "ExecuteQuery";

  static Stream<Named<Consumer<ScriptedNode>>> losses() {
    var stranger = SemaphoreSession.newBuilder().setSessionId(8).setCount(-1).build();
    return Stream.of(
        named("another owner", node -> node.describes(SUCCESS, s -> s.setOwners(0, stranger))),
        named("a second owner", node -> node.describes(SUCCESS, s -> s.addOwners(stranger))),
        named("not ephemeral", node -> node.describes(SUCCESS, s -> s.setEphemeral(false))),
        named("not whole", node -> node.describes(SUCCESS, s -> s.setCount(1))),
        named("another limit", node -> node.describes(SUCCESS, s -> s.setLimit(1))),
        named("semaphore gone", node -> node.describes(StatusCode.NOT_FOUND, s -> s)),
        named("no clear answer", node -> node.describes(StatusCode.UNAVAILABLE, s -> s)),
        named(
            "node relaxed",
            node -> node.hasModes(CONSISTENCY_MODE_RELAXED, CONSISTENCY_MODE_RELAXED)),
        named(
            "stream cut",
            node ->
                node.on(
                    RequestCase.DESCRIBE_SEMAPHORE, (call, _) -> call.end(Status.UNAVAILABLE))));
  }

  @ParameterizedTest
  @MethodSource("losses")
  void lossIsFoundBeforeTheNextWriteAndNeverRepaired(Consumer<ScriptedNode> loss) {
    hold();
    loss.accept(node);

    assertFenced();
    new ScriptedNode(server);
    assertThat(locks.check("held", LOCK)).isInstanceOf(Lost.class);
    assertThat(locks.release("held", LOCK)).isInstanceOf(Lost.class);
    assertFenced();
    locks.close();
  }

  @ParameterizedTest
  @CsvSource({"5, 0", "0, 5", "5, -3600"})
  void confirmationExpiresByEitherClock(int monotonic, int wall) {
    hold();
    clock.advance(Duration.ofSeconds(monotonic), Duration.ofSeconds(wall));

    assertAnswer(locks.check("held", LOCK), Lost.class, "too old");
    assertFenced();
  }

  @Test
  void eachConfirmationExtendsTheLease() {
    hold();

    for (int i = 0; i < 3; i++) {
      clock.advance(Duration.ofSeconds(4), Duration.ofSeconds(4));
      assertThat(locks.check("held", LOCK)).isEqualTo(new LockAnswer.Held());
    }
  }

  @Test
  void confirmationThatArrivesAfterAPauseRevivesNothing() {
    hold();
    clock.advance(Duration.ofSeconds(3), Duration.ZERO);
    node.before(
        RequestCase.DESCRIBE_SEMAPHORE, () -> clock.advance(Duration.ofSeconds(3), Duration.ZERO));

    assertAnswer(locks.check("held", LOCK), Lost.class, "too old");
  }

  @Test
  void watcherPingsAndServerPingsAreAnswered() {
    var pong = new CompletableFuture<Long>();
    var ping = SessionResponse.PingPong.newBuilder().setOpaque(42);
    node.on(RequestCase.PING, (call, _) -> call.send(SessionResponse.newBuilder().setPing(ping)));
    node.on(RequestCase.PONG, (_, request) -> pong.complete(request.getPong().getOpaque()));
    hold();

    clock.tick();
    clock.tick();

    assertThat(pong.join()).isEqualTo(42);
  }

  @Test
  void watcherCancelsARunningWriteWhenTheLockPassesOn() {
    assertWriteIsCancelledBy(() -> {
      node.describes(StatusCode.NOT_FOUND, semaphore -> semaphore);
      clock.tick();
    });
  }

  @Test
  void watcherCancelsARunningWriteWhenTheServerFallsSilent() {
    assertWriteIsCancelledBy(() -> {
      node.on(RequestCase.DESCRIBE_SEMAPHORE, (_, _) -> {});
      for (int second = 0; second < 5; second++) {
        clock.tick();
      }
    });
  }

  @Test
  void endOfTheStreamCancelsARunningWriteAtOnce() {
    assertWriteIsCancelledBy(() -> server.calls(ScriptedNode.SESSION).getFirst().end(Status.OK));
  }

  private void assertWriteIsCancelledBy(Runnable loss) {
    hold();
    var running = new CompletableFuture<Call>();
    server.on(EXECUTE, running::complete);
    var outcome =
        CompletableFuture.supplyAsync(
            () -> locks.guard().write(() -> connection.execute("DROP TABLE t;")),
            Thread::startVirtualThread);

    Call write = running.join();
    loss.run();

    assertThat(outcome.join())
        .isInstanceOf(WriteOutcome.Unknown.class)
        .asString()
        .contains("was lost");
    write.cancelled().join();
    assertFenced();
  }

  @Test
  void acknowledgmentThatRacesTheLossIsUnknown() {
    hold();
    assertThat(locks.guard().write(WriteOutcome.Applied::new))
        .isEqualTo(new WriteOutcome.Applied());

    WriteOutcome late =
        locks
            .guard()
            .write(() -> {
              clock.advance(Duration.ofSeconds(5), Duration.ZERO);
              return new WriteOutcome.Applied();
            });

    assertThat(late).isInstanceOf(WriteOutcome.Unknown.class);
  }

  @Test
  void releaseIsSentOnceEvenByACancelledCallAndFreesTheSession() {
    hold();
    var cancelled = Context.current().withCancellation();
    cancelled.cancel(null);
    Thread.currentThread().interrupt();

    cancelled.run(
        () -> assertThat(locks.release("held", LOCK)).isEqualTo(new LockAnswer.Released()));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(locks.release("held", LOCK)).isEqualTo(new LockAnswer.Released());
    assertThat(locks.acquire("held", LOCK)).isEqualTo(new LockAnswer.Released());
    assertThat(node.received(RequestCase.RELEASE_SEMAPHORE)).hasSize(1);
    assertThat(locks.guard().write(WriteOutcome.Applied::new))
        .isEqualTo(new WriteOutcome.Applied());
  }

  @ParameterizedTest
  @CsvSource({"RELEASE_SEMAPHORE", "SESSION_STOP"})
  void releaseNeedsBothAcknowledgmentsAndStaysUnknown(RequestCase unanswered) {
    hold();
    node.on(unanswered, (call, _) -> call.end(Status.OK));

    assertThat(locks.release("held", LOCK)).isInstanceOf(LockAnswer.Unknown.class);
    assertThat(locks.release("held", LOCK)).isInstanceOf(LockAnswer.Unknown.class);
    assertFenced();
    assertThatThrownBy(locks::close).hasMessageContaining("did not confirm the release");
    assertThatThrownBy(locks::close).hasMessageContaining("did not confirm the release");
  }

  @Test
  void releaseOfWhatTheServerNoLongerHeldIsALoss() {
    hold();
    node.releases(SUCCESS, false);

    assertThat(locks.release("held", LOCK)).isInstanceOf(Lost.class);
    assertFenced();
  }
}
