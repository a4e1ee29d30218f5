package ptahydb.database.connection;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.grpc.Context;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import ptahydb.kernel.Refusal;

/** Work that runs on another thread. */
public final class Tasks {
  private Tasks() {}

  /** Starts work that ends, like its caller's, when the host's call does. */
  public static <T> Future<T> start(Callable<T> work) {
    var task = new FutureTask<>(Context.current().wrap(work));
    Thread.startVirtualThread(task);
    return task;
  }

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
