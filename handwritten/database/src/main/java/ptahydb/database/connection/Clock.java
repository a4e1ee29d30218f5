package ptahydb.database.connection;

import java.time.Duration;
import java.time.Instant;

/** The time that back-off and leases go by. */
public interface Clock {
  Clock SYSTEM =
      new Clock() {
        @Override
        public long nanos() {
          return System.nanoTime();
        }

        @Override
        public Instant wall() {
          return Instant.now();
        }

        @Override
        public void pause(Duration duration) throws InterruptedException {
          Thread.sleep(duration);
        }
      };

  /** Never goes back, but stands still while the machine is suspended. */
  long nanos();

  /** Counts a suspension, but can be set back. */
  Instant wall();

  void pause(Duration duration) throws InterruptedException;
}
