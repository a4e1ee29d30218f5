package ptahydb.database.connection;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import ptahydb.kernel.Refusal;

/** Work that runs on another thread. */
public final class Tasks {
  private Tasks() {}

  /** Waits for a task, and fails as it failed. */
  @CanIgnoreReturnValue
  public static <T> T result(Future<T> task) {
    try {
      return task.get();
    } catch (ExecutionException failure) {
      throw failure.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(failure);
    } catch (InterruptedException _) {
      throw cancelled();
    }
  }

  public static Refusal cancelled() {
    Thread.currentThread().interrupt();
    return Refusal.unavailable("the read was cancelled");
  }
}
