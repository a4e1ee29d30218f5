package ptahydb.sandbox.coordination;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.NOT_FOUND;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.TIMEOUT;

import com.google.protobuf.Message;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Fields;
import ptahydb.sandbox.core.Outbox;
import ptahydb.sandbox.core.Timers;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import tech.ydb.proto.coordination.SessionRequest;
import tech.ydb.proto.coordination.SessionResponse;

/** One Session stream. The server pings it, and ends it when a ping goes unanswered. */
public final class SessionStream implements Consumer<SessionRequest> {
  private static final long MIN_PING_MILLIS = 10;
  private static final long MAX_PING_MILLIS = 5_000;

  private record Attached(CoordinationNode node, Session session) {}

  private final SchemeTree tree;
  private final Timers timers;
  private final Outbox<SessionResponse> out;
  private @Nullable Attached attached;
  private long lastPing;
  private long lastPong;

  public SessionStream(SchemeTree tree, Timers timers, Outbox<SessionResponse> out) {
    this.tree = tree;
    this.timers = timers;
    this.out = out;
  }

  @Override
  public void accept(SessionRequest request) {
    if (attached == null) {
      Failure.refuseIf(
          !request.hasSessionStart(), BAD_REQUEST, "First message must be a SessionStart");
      start(request.getSessionStart());
      return;
    }
    var reply = SessionResponse.newBuilder();
    switch (request.getRequestCase()) {
      case PING -> {
        reply.getPongBuilder().setOpaque(request.getPing().getOpaque());
        out.send(reply.build());
      }
      case PONG -> {
        Failure.refuseIf(
            request.getPong().getOpaque() != lastPing, BAD_REQUEST, "Pong data mismatch");
        lastPong = lastPing;
      }
      case SESSION_STOP -> {
        attached.node.end(attached.session);
        reply.getSessionStoppedBuilder().setSessionId(attached.session.id());
        out.send(reply.build());
        out.finish();
      }
      case ACQUIRE_SEMAPHORE,
          RELEASE_SEMAPHORE,
          DESCRIBE_SEMAPHORE,
          CREATE_SEMAPHORE,
          UPDATE_SEMAPHORE,
          DELETE_SEMAPHORE ->
          semaphoreRequest(attached.node, attached.session, request);
      default -> throw new Failure(BAD_REQUEST, "Unexpected request " + request.getRequestCase());
    }
  }

  private void start(SessionRequest.SessionStart start) {
    CoordinationNode node =
        tree.find(SchemePath.of(start.getPath()), CoordinationNode.class)
            .orElseThrow(() -> new Failure(NOT_FOUND, "Kesus not found: " + start.getPath()));
    Session session = node.attach(start, out);
    attached = new Attached(node, session);
    var reply = SessionResponse.newBuilder();
    // YDB leaves the timeout of this reply unset.
    reply.getSessionStartedBuilder().setSessionId(session.id());
    out.send(reply.build());
    ping(
        Duration.ofMillis(
            Math.clamp(start.getTimeoutMillis() / 3, MIN_PING_MILLIS, MAX_PING_MILLIS)));
  }

  private void ping(Duration period) {
    if (lastPong != lastPing) {
      out.fail(new Failure(TIMEOUT, "Ping timeout"));
      return;
    }
    var ping = SessionResponse.newBuilder();
    ping.getPingBuilder().setOpaque(++lastPing);
    out.send(ping.build());
    timers.after(period, () -> ping(period));
  }

  /** A failure here answers the one request, and leaves the stream open. */
  private static void semaphoreRequest(
      CoordinationNode node, Session session, SessionRequest request) {
    String kind = request.getRequestCase().name().toLowerCase(Locale.ROOT);
    long requestId = (Long) Fields.get((Message) Fields.get(request, kind), "req_id");
    var reply = Answers.succeeded(kind, requestId);
    try {
      switch (request.getRequestCase()) {
        case ACQUIRE_SEMAPHORE -> {
          node.acquire(session, request.getAcquireSemaphore());
          return;
        }
        case RELEASE_SEMAPHORE ->
            reply
                .getReleaseSemaphoreResultBuilder()
                .setReleased(node.release(session, request.getReleaseSemaphore().getName()));
        case DESCRIBE_SEMAPHORE -> {
          SessionRequest.DescribeSemaphore describe = request.getDescribeSemaphore();
          reply
              .getDescribeSemaphoreResultBuilder()
              .setSemaphoreDescription(
                  node.semaphore(describe.getName()).describe(session, describe))
              .setWatchAdded(describe.getWatchData() || describe.getWatchOwners());
        }
        case CREATE_SEMAPHORE -> node.create(request.getCreateSemaphore());
        case UPDATE_SEMAPHORE ->
            node.semaphore(request.getUpdateSemaphore().getName())
                .update(request.getUpdateSemaphore().getData());
        default -> node.delete(request.getDeleteSemaphore());
      }
      session.send(reply);
    } catch (Failure failure) {
      session.send(Answers.failed(kind, requestId, failure));
    }
  }
}
