package ptahydb.database.testing;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import ptahydb.database.connection.Clock;

/** Notes each pause and skips it. */
public final class ImpatientClock implements Clock {
  public final List<Duration> pauses = new CopyOnWriteArrayList<>();

  @Override
  public long nanos() {
    return 0;
  }

  @Override
  public Instant wall() {
    return Instant.EPOCH;
  }

  @Override
  public void pause(Duration duration) {
    pauses.add(duration);
  }
}
