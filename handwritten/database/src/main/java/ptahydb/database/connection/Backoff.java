package ptahydb.database.connection;

import java.time.Duration;
import ptahydb.database.connection.CallFailure.Silence;
import ptahydb.database.connection.CallFailure.Unanswered;

/** Repeats a call that changes nothing while its failure is a passing one, for about 3 seconds. */
record Backoff(Clock clock) {
  private static final int RETRIES = 6;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(50);

  interface Read<T> {
    T run() throws CallFailure;
  }

  <T> T read(Read<T> read) throws CallFailure {
    for (int retry = 0; ; retry++) {
      try {
        return read.run();
      } catch (CallFailure failure) {
        if (retry == RETRIES || !failure.passing()) {
          throw failure;
        }
      }
      try {
        clock.pause(FIRST_PAUSE.multipliedBy(1L << retry));
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        throw new Unanswered(Silence.CANCELLED);
      }
    }
  }
}
