package ptahydb.database.connection;

import io.grpc.Deadline;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import ptahydb.database.connection.CallFailure.Silence;
import ptahydb.database.connection.CallFailure.Unanswered;
import tech.ydb.core.grpc.GrpcRequestSettings;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;

/**
 * The statement timeout of one unit, counted from its first write. It bounds only the writes: a
 * lock check that it cut short would stop the session from recording what happened.
 */
public final class TimeLimit {
  private static final ScopedValue<TimeLimit> CURRENT = ScopedValue.newInstance();

  interface Call {
    void send(GrpcRequestSettings.Builder settings) throws CallFailure;
  }

  private final Duration limit;
  private @Nullable Deadline deadline;
  private boolean ranOut;

  /** Zero sets no limit. */
  public TimeLimit(Duration limit) {
    this.limit = limit;
  }

  /** Bounds the writes that a unit makes on this thread. */
  public <T> T over(Supplier<T> unit) {
    return ScopedValue.where(CURRENT, this).call(unit::get);
  }

  /** Whether the limit is what stopped a write. */
  public boolean ranOut() {
    return ranOut;
  }

  static TimeLimit current() {
    return CURRENT.orElse(new TimeLimit(Duration.ZERO));
  }

  boolean isSet() {
    return limit.isPositive();
  }

  void send(Call call) throws CallFailure {
    if (!isSet()) {
      call.send(Transport.unbounded());
      return;
    }
    if (deadline == null) {
      deadline = Deadline.after(limit.toNanos(), TimeUnit.NANOSECONDS);
    }
    Deadline end = deadline;
    // To the SDK a deadline of zero is none.
    long left = Math.max(end.timeRemaining(TimeUnit.NANOSECONDS), 1);
    try {
      call.send(Transport.unbounded().withDeadline(Duration.ofNanos(left)));
    } catch (CallFailure failure) {
      // The server sees the deadline too, and may be the first to act on it.
      ranOut =
          failure instanceof Unanswered lost
              ? lost.silence == Silence.TIMED_OUT || end.isExpired()
              : failure.has(StatusCode.TIMEOUT) || failure.has(StatusCode.CANCELLED);
      throw failure;
    }
  }

  /**
   * Gives up early on a wait after which a write would only be cut off with its outcome unknown.
   */
  boolean endsWithin(Duration wait) {
    ranOut |= deadline != null && deadline.timeRemaining(TimeUnit.NANOSECONDS) < wait.toNanos();
    return ranOut;
  }
}
