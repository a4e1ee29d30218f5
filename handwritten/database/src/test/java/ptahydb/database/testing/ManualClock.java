package ptahydb.database.testing;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import ptahydb.database.connection.Clock;

/** Time that moves only when a test moves it. */
public final class ManualClock implements Clock {
  private final Semaphore ticks = new Semaphore(0);
  private final Semaphore sleepers = new Semaphore(0);
  private long nanos;
  private Instant wall = Instant.EPOCH;

  public synchronized void advance(Duration monotonic, Duration wallClock) {
    nanos += monotonic.toNanos();
    wall = wall.plus(wallClock);
  }

  /** Lets a second pass for the one thread that pauses on this clock, once it does. */
  public void tick() {
    sleepers.acquireUninterruptibly();
    advance(Duration.ofSeconds(1), Duration.ofSeconds(1));
    ticks.release();
  }

  @Override
  public synchronized long nanos() {
    return nanos;
  }

  @Override
  public synchronized Instant wall() {
    return wall;
  }

  @Override
  public void pause(Duration duration) throws InterruptedException {
    sleepers.release();
    ticks.acquire();
  }
}
