package ptahydb.database.lock;

import static ptahydb.database.testing.ScriptedServer.COORDINATION;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SUCCESS;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import ptahydb.database.testing.ScriptedServer;
import ptahydb.database.testing.ScriptedServer.Call;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.coordination.Config;
import tech.ydb.proto.coordination.ConsistencyMode;
import tech.ydb.proto.coordination.DescribeNodeResult;
import tech.ydb.proto.coordination.SemaphoreDescription;
import tech.ydb.proto.coordination.SemaphoreSession;
import tech.ydb.proto.coordination.SessionRequest;
import tech.ydb.proto.coordination.SessionRequest.RequestCase;
import tech.ydb.proto.coordination.SessionResponse;

/** A strict lock node that grants and confirms everything, until a test changes one answer. */
final class ScriptedNode {
  static final String SESSION = COORDINATION + "Session";
  static final String DESCRIBE_NODE = COORDINATION + "DescribeNode";
  private static final long SESSION_ID = 7;

  private final ScriptedServer server;
  private final Map<RequestCase, BiConsumer<Call, SessionRequest>> answers =
      new ConcurrentHashMap<>();

  ScriptedNode(ScriptedServer server) {
    this.server = server;
    server.on(
        SESSION,
        call -> {
          var request = call.request(SessionRequest.parser());
          answers.getOrDefault(request.getRequestCase(), (_, _) -> {}).accept(call, request);
        });
    hasModes(ConsistencyMode.CONSISTENCY_MODE_STRICT, ConsistencyMode.CONSISTENCY_MODE_STRICT);
    var started = SessionResponse.SessionStarted.newBuilder().setSessionId(SESSION_ID);
    on(
        RequestCase.SESSION_START,
        (call, _) -> call.send(SessionResponse.newBuilder().setSessionStarted(started)));
    var stopped = SessionResponse.SessionStopped.newBuilder().setSessionId(SESSION_ID);
    on(
        RequestCase.SESSION_STOP,
        (call, _) -> call.reply(SessionResponse.newBuilder().setSessionStopped(stopped)));
    acquires(SUCCESS, true);
    describes(SUCCESS, semaphore -> semaphore);
    releases(SUCCESS, true);
  }

  void on(RequestCase kind, BiConsumer<Call, SessionRequest> answer) {
    answers.put(kind, answer);
  }

  /** Does something just before the present answer to a request. */
  void before(RequestCase kind, Runnable action) {
    BiConsumer<Call, SessionRequest> answer = answers.get(kind);
    on(
        kind,
        (call, request) -> {
          action.run();
          answer.accept(call, request);
        });
  }

  void hasModes(ConsistencyMode read, ConsistencyMode attach) {
    var config =
        Config.newBuilder().setReadConsistencyMode(read).setAttachConsistencyMode(attach).build();
    server.on(
        DESCRIBE_NODE, call -> call.succeed(DescribeNodeResult.newBuilder().setConfig(config)));
  }

  void acquires(StatusCode status, boolean acquired) {
    on(
        RequestCase.ACQUIRE_SEMAPHORE,
        (call, request) -> {
          var reply = SessionResponse.newBuilder();
          reply
              .getAcquireSemaphoreResultBuilder()
              .setReqId(request.getAcquireSemaphore().getReqId())
              .setStatus(status)
              .setAcquired(acquired);
          call.send(reply);
        });
  }

  void describes(StatusCode status, UnaryOperator<SemaphoreDescription.Builder> change) {
    var ours =
        SemaphoreDescription.newBuilder()
            .setEphemeral(true)
            .setLimit(-1)
            .setCount(-1)
            .addOwners(SemaphoreSession.newBuilder().setSessionId(SESSION_ID).setCount(-1));
    SemaphoreDescription semaphore = change.apply(ours).build();
    on(
        RequestCase.DESCRIBE_SEMAPHORE,
        (call, request) -> {
          var reply = SessionResponse.newBuilder();
          reply
              .getDescribeSemaphoreResultBuilder()
              .setReqId(request.getDescribeSemaphore().getReqId())
              .setStatus(status)
              .setSemaphoreDescription(semaphore);
          call.send(reply);
        });
  }

  void releases(StatusCode status, boolean released) {
    on(
        RequestCase.RELEASE_SEMAPHORE,
        (call, request) -> {
          var reply = SessionResponse.newBuilder();
          reply
              .getReleaseSemaphoreResultBuilder()
              .setReqId(request.getReleaseSemaphore().getReqId())
              .setStatus(status)
              .setReleased(released);
          call.send(reply);
        });
  }

  List<SessionRequest> received(RequestCase kind) {
    return server.calls(SESSION).stream()
        .map(call -> call.request(SessionRequest.parser()))
        .filter(request -> request.getRequestCase() == kind)
        .toList();
  }
}
