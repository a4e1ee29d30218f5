package ptahydb.sandbox.coordination;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.ALREADY_EXISTS;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.NOT_FOUND;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SESSION_EXPIRED;

import com.google.protobuf.ByteString;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Outbox;
import ptahydb.sandbox.core.Timers;
import ptahydb.sandbox.scheme.SchemeObject;
import tech.ydb.proto.coordination.Config;
import tech.ydb.proto.coordination.SessionRequest;
import tech.ydb.proto.coordination.SessionResponse;
import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;

/** A coordination node: its configuration, its sessions and its semaphores. */
public final class CoordinationNode implements SchemeObject {
  private static final long UNLIMITED = -1L;
  private static final int MAX_PROTECTION_KEY = 16;

  private final Timers timers;
  private final Map<Long, Session> sessions = new HashMap<>();
  private final Map<String, Semaphore> semaphores = new HashMap<>();
  private Config config = Config.getDefaultInstance();
  private long lastSession;

  public CoordinationNode(Config config, Timers timers) {
    this.timers = timers;
    alter(config);
  }

  @Override
  public Entry.Type entryType() {
    return Entry.Type.COORDINATION_NODE;
  }

  @Override
  public void dropped() {
    sessions
        .values()
        .forEach(
            session -> session.fail(new Failure(NOT_FOUND, "The coordination node was dropped")));
  }

  /** Returns the configuration as it was set: YDB describes no default. */
  public Config config() {
    return config;
  }

  /** Changes what the configuration sets. A zero keeps the node's value. */
  public void alter(Config change) {
    Failure.refuseIf(!change.getPath().isEmpty(), BAD_REQUEST, "Setting path is not allowed");
    config = config.toBuilder().mergeFrom(change).build();
  }

  Session attach(SessionRequest.SessionStart start, Outbox<SessionResponse> stream) {
    Failure.refuseIf(
        start.getProtectionKey().size() > MAX_PROTECTION_KEY,
        BAD_REQUEST,
        "Protection key is too large");
    Failure.refuseIf(start.getTimeoutMillis() < 0, BAD_REQUEST, "Session timeout is out of range");
    Session session =
        start.getSessionId() == 0
            ? new Session(++lastSession, start)
            : sessions.get(start.getSessionId());
    if (session == null) {
      throw new Failure(SESSION_EXPIRED, "Session does not exist");
    }
    session.attach(start, stream, timers, () -> end(session));
    sessions.put(session.id(), session);
    return session;
  }

  void end(Session session) {
    sessions.remove(session.id());
    semaphores.values().forEach(semaphore -> semaphore.release(session));
    collectEphemeral();
  }

  void acquire(Session session, SessionRequest.AcquireSemaphore request) {
    Failure.refuseIf(request.getCount() == 0, BAD_REQUEST, "Acquire must have count > 0");
    if (request.getEphemeral()) {
      semaphores.putIfAbsent(
          request.getName(), new Semaphore(request.getName(), UNLIMITED, ByteString.EMPTY, true));
    }
    Semaphore semaphore = semaphore(request.getName());
    Optional<Semaphore.Claim> waiting = semaphore.acquire(session, request);
    if (waiting.isPresent()) {
      var pending = SessionResponse.newBuilder();
      pending.getAcquireSemaphorePendingBuilder().setReqId(request.getReqId());
      session.send(pending);
      if (request.getTimeoutMillis() != UNLIMITED) {
        timers.after(
            Duration.ofMillis(request.getTimeoutMillis()),
            () -> semaphore.timeOut(session, waiting.get()));
      }
    }
  }

  boolean release(Session session, String name) {
    Semaphore semaphore = semaphores.get(name);
    boolean released = semaphore != null && semaphore.release(session);
    collectEphemeral();
    return released;
  }

  void create(SessionRequest.CreateSemaphore request) {
    Failure.refuseIf(request.getLimit() == 0, BAD_REQUEST, "Semaphore must have a non-zero limit");
    Failure.refuseIf(
        semaphores.containsKey(request.getName()), ALREADY_EXISTS, "Semaphore already exists");
    semaphores.put(
        request.getName(),
        new Semaphore(request.getName(), request.getLimit(), request.getData(), false));
  }

  void delete(SessionRequest.DeleteSemaphore request) {
    Semaphore semaphore = semaphore(request.getName());
    Failure.refuseIf(
        !semaphore.unused() && !request.getForce(), PRECONDITION_FAILED, "Semaphore is not empty");
    semaphores.remove(request.getName());
    semaphore.delete();
  }

  Semaphore semaphore(String name) {
    return Optional.ofNullable(semaphores.get(name))
        .orElseThrow(() -> new Failure(NOT_FOUND, "Semaphore does not exist"));
  }

  private void collectEphemeral() {
    semaphores.values().removeIf(semaphore -> semaphore.ephemeral() && semaphore.unused());
  }

  @Override
  public String contents() {
    return config().toString();
  }
}
