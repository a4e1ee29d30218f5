package ptahydb.database.connection;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** Waits for a server that said "not now", in pauses that grow from 50 ms to a second. */
record Patience(Clock clock) {
  /** Fifteen minutes: enough for several operations of a serverless database's daily quota. */
  private static final int RESENDS = 900;

  private static final Duration FIRST_PAUSE = Duration.ofMillis(50);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

  /** Makes a call again for as long as YDB turns it away before acting on it. */
  <T> T insist(Backoff.Read<T> call) throws CallFailure {
    return insist(call, () -> {});
  }

  private <T> T insist(Backoff.Read<T> call, Runnable afterBusyPath) throws CallFailure {
    for (int attempt = 0; ; attempt++) {
      try {
        return call.run();
      } catch (CallFailure failure) {
        if (!Outcomes.turnedAway(failure)
            || attempt == RESENDS
            || TimeLimit.current().endsWithin(pause(attempt).multipliedBy(2))
            || !waitAfter(attempt)) {
          throw failure;
        }
        if (Outcomes.pathIsBusy(failure)) {
          afterBusyPath.run();
        }
      }
    }
  }

  /** Sends a write under the unit's time limit. Only a write that is one whole is ever resent. */
  void write(WriteKind kind, TimeLimit.Call write) throws CallFailure {
    Backoff.Read<Boolean> once =
        () -> {
          TimeLimit.current().send(write);
          return true;
        };
    var _ = kind == WriteKind.SCHEME_CHANGE ? insist(once, ResendCheck::run) : once.run();
  }

  <T> Optional<T> await(Duration limit, Supplier<Optional<T>> look) {
    Duration left = limit;
    Optional<T> found = look.get();
    for (int attempt = 0; found.isEmpty() && left.isPositive() && waitAfter(attempt); attempt++) {
      left = left.minus(pause(attempt));
      found = look.get();
    }
    return found;
  }

  /** Pauses, and says whether the host still waits for the call. */
  boolean waitAfter(int attempt) {
    try {
      clock.pause(pause(attempt));
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    return !Transport.cancelled();
  }

  private static Duration pause(int attempt) {
    return attempt < 5 ? FIRST_PAUSE.multipliedBy(1L << attempt) : LONGEST_PAUSE;
  }
}
