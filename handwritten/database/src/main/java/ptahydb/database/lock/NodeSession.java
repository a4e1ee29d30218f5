package ptahydb.database.lock;

import com.google.protobuf.ByteString;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import ptahydb.database.connection.Connection;
import ptahydb.database.connection.Duplex;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.coordination.SemaphoreDescription;
import tech.ydb.proto.coordination.SessionRequest;
import tech.ydb.proto.coordination.SessionResponse;

/**
 * One session on a coordination node, over one stream that is never restored. The SDK's client
 * would reconnect and send an acquisition again.
 *
 * <p>Every wait is bounded and ignores interruption, so cleanup outlives a cancelled call.
 */
final class NodeSession {
  /** YDB ends a session, and frees what it holds, this long after it last heard from it. */
  static final Duration TIMEOUT = Duration.ofSeconds(10);

  private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(5);
  private static final String DESCRIPTION = "ptah-ydb-plugin";
  private static final int PROTECTION_KEY_BYTES = 16;

  /** The largest unsigned count, which leaves no room for a second owner. */
  private static final long EXCLUSIVE = -1L;

  // Starting and stopping carry no request id, so their replies wait under these.
  private static final long START = -1;
  private static final long STOP = -2;

  /** What the server said to a question. */
  enum Verdict {
    YES,
    NO,
    UNAUTHORIZED,
    /** It said something else, or nothing. */
    UNCLEAR
  }

  private final Map<Long, CompletableFuture<SessionResponse>> awaited = new ConcurrentHashMap<>();
  private final AtomicLong requestIds = new AtomicLong();

  /** The failure that ended the session, or an empty message if the stream just ended. */
  private final CompletableFuture<SessionResponse> end = new CompletableFuture<>();

  private final Duplex<SessionRequest> stream;
  private volatile long id;

  NodeSession(Connection connection) {
    stream = connection.coordinationStream(this::receive);
    stream.onEnd(() -> finish(SessionResponse.getDefaultInstance()));
  }

  Verdict start(String path) {
    byte[] key = new byte[PROTECTION_KEY_BYTES];
    new SecureRandom().nextBytes(key);
    var start =
        SessionRequest.SessionStart.newBuilder()
            .setPath(path)
            .setTimeoutMillis(TIMEOUT.toMillis())
            .setDescription(DESCRIPTION)
            .setSeqNo(1)
            .setProtectionKey(ByteString.copyFrom(key));
    SessionResponse reply = exchange(START, SessionRequest.newBuilder().setSessionStart(start));
    id = reply.getSessionStarted().getSessionId();
    return reply.hasSessionStarted() ? Verdict.YES : unclear(reply.getFailure().getStatus());
  }

  /** Takes the semaphore if it is free, without waiting. */
  Verdict acquire(String name) {
    var acquire =
        SessionRequest.AcquireSemaphore.newBuilder()
            .setName(name)
            .setCount(EXCLUSIVE)
            .setEphemeral(true);
    var result =
        ask(request -> SessionRequest.newBuilder().setAcquireSemaphore(acquire.setReqId(request)))
            .getAcquireSemaphoreResult();
    return verdict(result.getStatus(), result.getAcquired());
  }

  /** The semaphore with its owners. */
  SessionResponse.DescribeSemaphoreResult describe(String name) {
    var describe =
        SessionRequest.DescribeSemaphore.newBuilder().setName(name).setIncludeOwners(true);
    return ask(
            request -> SessionRequest.newBuilder().setDescribeSemaphore(describe.setReqId(request)))
        .getDescribeSemaphoreResult();
  }

  /** Whether this session, and no other, owns the whole semaphore. */
  Verdict owns(String name) {
    var result = describe(name);
    // An ephemeral semaphore is gone once it has no owner.
    return result.getStatus() == StatusCode.NOT_FOUND
        ? Verdict.NO
        : verdict(result.getStatus(), isOurs(result.getSemaphoreDescription()));
  }

  private boolean isOurs(SemaphoreDescription semaphore) {
    return semaphore.getEphemeral()
        && semaphore.getLimit() == EXCLUSIVE
        && semaphore.getCount() == EXCLUSIVE
        && semaphore.getOwnersCount() == 1
        && semaphore.getOwners(0).getSessionId() == id
        && semaphore.getOwners(0).getCount() == EXCLUSIVE;
  }

  Verdict release(String name) {
    var release = SessionRequest.ReleaseSemaphore.newBuilder().setName(name);
    var result =
        ask(request -> SessionRequest.newBuilder().setReleaseSemaphore(release.setReqId(request)))
            .getReleaseSemaphoreResult();
    return verdict(result.getStatus(), result.getReleased());
  }

  void ping() {
    var ping = SessionRequest.PingPong.newBuilder().setOpaque(requestIds.incrementAndGet());
    stream.send(SessionRequest.newBuilder().setPing(ping).build());
  }

  /** Ends the session and its stream. True if the server confirmed that it holds nothing more. */
  boolean stop() {
    var stop = SessionRequest.SessionStop.getDefaultInstance();
    try (stream) {
      SessionResponse reply = exchange(STOP, SessionRequest.newBuilder().setSessionStop(stop));
      return reply.hasSessionStopped() && reply.getSessionStopped().getSessionId() == id;
    }
  }

  /** Drops the stream of a session that never started. */
  void abandon() {
    stream.close();
  }

  void onEnd(Runnable action) {
    var _ = end.thenRun(action);
  }

  private SessionResponse ask(LongFunction<SessionRequest.Builder> request) {
    long requestId = requestIds.incrementAndGet();
    return exchange(requestId, request.apply(requestId));
  }

  /** The reply; failing that, what ended the session, or an empty message. */
  private SessionResponse exchange(long key, SessionRequest.Builder request) {
    var reply = new CompletableFuture<SessionResponse>();
    awaited.put(key, reply);
    try {
      if (end.isDone()) {
        return end.join();
      }
      stream.send(request.build());
      return reply
          .completeOnTimeout(
              SessionResponse.getDefaultInstance(), REPLY_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
          .join();
    } finally {
      awaited.remove(key);
    }
  }

  private void receive(SessionResponse reply) {
    switch (reply.getResponseCase()) {
      case PING -> {
        var pong = SessionRequest.PingPong.newBuilder().setOpaque(reply.getPing().getOpaque());
        stream.send(SessionRequest.newBuilder().setPong(pong).build());
      }
      case FAILURE -> finish(reply);
      case SESSION_STARTED -> deliver(START, reply);
      case SESSION_STOPPED -> deliver(STOP, reply);
      case ACQUIRE_SEMAPHORE_RESULT -> deliver(reply.getAcquireSemaphoreResult().getReqId(), reply);
      case RELEASE_SEMAPHORE_RESULT -> deliver(reply.getReleaseSemaphoreResult().getReqId(), reply);
      case DESCRIBE_SEMAPHORE_RESULT ->
          deliver(reply.getDescribeSemaphoreResult().getReqId(), reply);
      default -> {}
    }
  }

  private void deliver(long key, SessionResponse reply) {
    Optional.ofNullable(awaited.get(key)).ifPresent(waiting -> waiting.complete(reply));
  }

  private void finish(SessionResponse last) {
    end.complete(last);
    awaited.values().forEach(waiting -> waiting.complete(end.join()));
  }

  private static Verdict verdict(StatusCode status, boolean yes) {
    if (status != StatusCode.SUCCESS) {
      return unclear(status);
    }
    return yes ? Verdict.YES : Verdict.NO;
  }

  private static Verdict unclear(StatusCode status) {
    return status == StatusCode.UNAUTHORIZED ? Verdict.UNAUTHORIZED : Verdict.UNCLEAR;
  }
}
