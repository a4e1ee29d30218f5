package ptahydb.sandbox.core;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Timers that a test can run out at once, instead of waiting for them. */
public final class SkippableTimers implements Timers {
  private record Pending(Duration delay, Runnable task) {}

  private final Timers clock;
  private final List<Pending> pending = new ArrayList<>();

  public SkippableTimers(Timers clock) {
    this.clock = clock;
  }

  @Override
  public void after(Duration delay, Runnable task) {
    var timer = new Pending(delay, task);
    pending.add(timer);
    clock.after(delay, () -> fire(timer));
  }

  /** Fires each timer that was set for no longer than this, the shortest first. */
  public void skip(Duration time) {
    pending.stream()
        .filter(timer -> timer.delay.compareTo(time) <= 0)
        .sorted(Comparator.comparing(Pending::delay))
        .toList()
        .forEach(this::fire);
  }

  private void fire(Pending timer) {
    if (pending.remove(timer)) {
      timer.task.run();
    }
  }
}
