package ptahydb.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static ptahydb.sandbox.Client.message;
import static ptahydb.sandbox.Client.outcome;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_SESSION;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.NOT_FOUND;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SESSION_EXPIRED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.TIMEOUT;

import io.grpc.CallOptions;
import io.grpc.stub.BlockingClientCall;
import io.grpc.stub.ClientCalls;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tech.ydb.proto.coordination.AlterNodeRequest;
import tech.ydb.proto.coordination.Config;
import tech.ydb.proto.coordination.CreateNodeRequest;
import tech.ydb.proto.coordination.DescribeNodeRequest;
import tech.ydb.proto.coordination.DescribeNodeResult;
import tech.ydb.proto.coordination.DropNodeRequest;
import tech.ydb.proto.coordination.SemaphoreDescription;
import tech.ydb.proto.coordination.SessionRequest;
import tech.ydb.proto.coordination.SessionResponse;
import tech.ydb.proto.coordination.v1.CoordinationServiceGrpc;

@Timeout(60)
class CoordinationTest {
  private static final String LOCK =
      "acquire_semaphore { req_id: 1 name: 'lock' count: 18446744073709551615 ephemeral: true timeout_millis: %d }";
  private static final Duration SESSION_TIMEOUT = Duration.ofSeconds(9);

  @AutoClose private final Client client = new Client();
  private final CoordinationServiceGrpc.CoordinationServiceBlockingStub nodes =
      CoordinationServiceGrpc.newBlockingStub(client.channel);

  /** One stream, which leaves the server's pings unanswered. */
  private final class Peer {
    final BlockingClientCall<SessionRequest, SessionResponse> call =
        ClientCalls.blockingBidiStreamingCall(
            client.channel, CoordinationServiceGrpc.getSessionMethod(), CallOptions.DEFAULT);
    final SessionResponse started;

    Peer(String fields) throws Exception {
      started =
          ask("session_start { path: '/local/dir/node' timeout_millis: 9000 " + fields + " }");
    }

    SessionResponse ask(String request) throws Exception {
      call.write(message(SessionRequest.class, request));
      return next();
    }

    SessionResponse next() throws Exception {
      SessionResponse reply = call.read();
      return reply.hasPing() ? next() : reply;
    }

    boolean tryLock() throws Exception {
      return ask(LOCK.formatted(0)).getAcquireSemaphoreResult().getAcquired();
    }
  }

  @BeforeEach
  void createNode() {
    assertThat(create("self_check_period_millis: 2000")).isEqualTo("SUCCESS");
  }

  @Test
  void aSecondCreationKeepsTheNodeAndAnAlterationMerges() {
    assertThat(create("self_check_period_millis: 5000")).isEqualTo("SUCCESS");
    nodes.alterNode(
        message(
            AlterNodeRequest.class,
            "path: '/local/dir/node' config { read_consistency_mode: CONSISTENCY_MODE_STRICT }"));

    var described =
        nodes
            .describeNode(message(DescribeNodeRequest.class, "path: '/local/dir/node'"))
            .getOperation();
    assertThat(Client.result(described, DescribeNodeResult.class).getConfig())
        .isEqualTo(
            message(
                Config.class,
                "self_check_period_millis: 2000 read_consistency_mode: CONSISTENCY_MODE_STRICT"));
  }

  @Test
  void anEphemeralLockHasOneOwnerAndGoesWithIt() throws Exception {
    var first = new Peer("");
    var second = new Peer("");
    String describe = "describe_semaphore { name: 'lock' include_owners: true }";

    assertThat(first.tryLock()).isTrue();
    assertThat(second.tryLock()).isFalse();
    assertThat(second.ask(describe).getDescribeSemaphoreResult().getSemaphoreDescription())
        .isEqualTo(
            message(
                SemaphoreDescription.class,
                "name: 'lock' limit: %1$s count: %1$s ephemeral: true owners { order_id: 1 session_id: 1 count: %1$s }"
                    .formatted(Long.toUnsignedString(-1))));
    assertThat(
            first
                .ask("release_semaphore { name: 'lock' }")
                .getReleaseSemaphoreResult()
                .getReleased())
        .isTrue();
    assertThat(second.ask(describe).getDescribeSemaphoreResult().getStatus()).isEqualTo(NOT_FOUND);
  }

  @Test
  void aWaiterGetsTheLockWhenItsOwnerStopsOrElseTimesOut() throws Exception {
    var owner = new Peer("");
    var waiter = new Peer("");
    owner.tryLock();

    assertThat(waiter.ask(LOCK.formatted(500)).hasAcquireSemaphorePending()).isTrue();
    client.fire(Duration.ofMillis(500));
    assertThat(waiter.next())
        .isEqualTo(
            message(
                SessionResponse.class, "acquire_semaphore_result { req_id: 1 status: SUCCESS }"));

    assertThat(waiter.ask(LOCK.formatted(500)).hasAcquireSemaphorePending()).isTrue();
    assertThat(owner.ask("session_stop {}").hasSessionStopped()).isTrue();
    assertThat(waiter.next().getAcquireSemaphoreResult().getAcquired()).isTrue();
  }

  @Test
  void aSilentSessionLosesItsStreamAndThenItsLock() throws Exception {
    var silent = new Peer("");
    silent.tryLock();
    client.fire(SESSION_TIMEOUT.dividedBy(3));
    var other = new Peer("");

    assertThat(silent.next().getFailure().getStatus()).isEqualTo(TIMEOUT);
    assertThat(other.tryLock()).isFalse();
    client.fire(SESSION_TIMEOUT);
    assertThat(other.tryLock()).isTrue();
    assertThat(new Peer("session_id: 1").started.getFailure().getStatus())
        .isEqualTo(SESSION_EXPIRED);
  }

  @Test
  void aRestoredSessionKeepsItsLock() throws Exception {
    var cut = new Peer("protection_key: 'key'");
    cut.tryLock();
    cut.call.cancel("cut", null);

    assertThat(new Peer("session_id: 1 protection_key: 'other'").started.getFailure().getStatus())
        .isEqualTo(BAD_SESSION);
    assertThat(new Peer("session_id: 1 protection_key: 'key'").started.hasSessionStarted())
        .isTrue();
    client.fire(SESSION_TIMEOUT);
    assertThat(new Peer("").tryLock()).isFalse();
  }

  @Test
  void aCountingSemaphoreKeepsItsLimitAndTellsItsWatchers() throws Exception {
    var watcher = new Peer("");
    var user = new Peer("");
    watcher.ask("create_semaphore { name: 's' limit: 2 }");
    watcher.ask("describe_semaphore { req_id: 7 name: 's' watch_owners: true }");

    assertThat(
            user.ask("acquire_semaphore { name: 's' count: 3 }")
                .getAcquireSemaphoreResult()
                .getStatus())
        .isEqualTo(BAD_REQUEST);
    assertThat(
            user.ask("acquire_semaphore { name: 's' count: 2 }")
                .getAcquireSemaphoreResult()
                .getAcquired())
        .isTrue();
    assertThat(watcher.next())
        .isEqualTo(
            message(
                SessionResponse.class,
                "describe_semaphore_changed { req_id: 7 owners_changed: true }"));
    assertThat(watcher.ask("delete_semaphore { name: 's' }").getDeleteSemaphoreResult().getStatus())
        .isEqualTo(PRECONDITION_FAILED);
  }

  @Test
  void droppingTheNodeEndsItsSessions() throws Exception {
    var peer = new Peer("");
    nodes.dropNode(message(DropNodeRequest.class, "path: '/local/dir/node'"));

    assertThat(peer.next().getFailure().getStatus()).isEqualTo(NOT_FOUND);
  }

  private String create(String config) {
    return outcome(
        nodes
            .createNode(
                message(
                    CreateNodeRequest.class, "path: '/local/dir/node' config { " + config + " }"))
            .getOperation());
  }
}
