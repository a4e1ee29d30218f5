package ptahydb.sandbox.core;

import java.time.Duration;

/** Runs a task later, and never while a call is being answered. */
public interface Timers {
  void after(Duration delay, Runnable task);
}
