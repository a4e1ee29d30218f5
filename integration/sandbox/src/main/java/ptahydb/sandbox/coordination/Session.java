package ptahydb.sandbox.coordination;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_SESSION;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Outbox;
import ptahydb.sandbox.core.Timers;
import tech.ydb.proto.coordination.SessionRequest;
import tech.ydb.proto.coordination.SessionResponse;

/** A coordination session, which outlives its stream by its timeout. */
final class Session {
  private final long id;
  private SessionRequest.SessionStart start;
  private @Nullable Outbox<SessionResponse> stream;
  private long attachments;

  Session(long id, SessionRequest.SessionStart start) {
    this.id = id;
    this.start = start;
  }

  long id() {
    return id;
  }

  /** Moves the session to a stream. It expires once it has been without one for its timeout. */
  void attach(
      SessionRequest.SessionStart request,
      Outbox<SessionResponse> outbox,
      Timers timers,
      Runnable expire) {
    Failure.refuseIf(
        Long.compareUnsigned(request.getSeqNo(), start.getSeqNo()) < 0,
        BAD_SESSION,
        "Attach request is out of sequence");
    Failure.refuseIf(
        !start.getProtectionKey().isEmpty()
            && !start.getProtectionKey().equals(request.getProtectionKey()),
        BAD_SESSION,
        "Attach request protection key mismatch");
    fail(new Failure(BAD_SESSION, "Session stolen"));
    start = request;
    stream = outbox;
    long attachment = ++attachments;
    outbox.onEnd(() ->
        timers.after(
            Duration.ofMillis(request.getTimeoutMillis()),
            () -> {
              if (attachment == attachments) {
                expire.run();
              }
            }));
  }

  void send(SessionResponse.Builder reply) {
    if (stream != null) {
      stream.send(reply.build());
    }
  }

  void fail(Failure failure) {
    if (stream != null) {
      stream.fail(failure);
    }
  }
}
