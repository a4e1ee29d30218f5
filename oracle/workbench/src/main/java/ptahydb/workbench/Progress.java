package ptahydb.workbench;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.Supplier;

/** Tells the operator what is going on, apart from a command's result. */
public final class Progress {

  private final PrintWriter err;
  private final Duration interval;

  public Progress(PrintWriter err, Duration interval) {
    this.err = err;
    this.interval = interval;
  }

  public void note(String line) {
    err.println(line);
    err.flush();
  }

  /** Runs {@code work}, with a line for each interval it lasts. */
  public <T> T awaiting(String what, Supplier<T> work) {
    Thread ticker = Thread.startVirtualThread(() -> tick(what));
    try {
      return work.get();
    } finally {
      ticker.interrupt();
    }
  }

  private void tick(String what) {
    try {
      for (Duration waited = interval; ; waited = waited.plus(interval)) {
        Thread.sleep(interval);
        note("Still waiting for " + what + " (" + waited.toSeconds() + " s)");
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
