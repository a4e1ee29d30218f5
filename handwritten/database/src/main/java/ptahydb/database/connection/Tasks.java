package ptahydb.database.connection;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.grpc.Context;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import ptahydb.kernel.Refusal;

/** Work that runs on another thread. */
public final class Tasks {
  private Tasks() {}

  /** Starts work that ends, like its caller's, when the host's call does. */
  public static <T> Future<T> start(Callable<T> work) {
    return start(Thread::startVirtualThread, work);
  }

  public static <T> Future<T> start(Executor threads, Callable<T> work) {
    var task = new FutureTask<>(Context.current().wrap(work));
    threads.execute(task);
    return task;
  }

  /**
   * Works on several inputs at once, and gives the results in the inputs' order. The first to fail
   * in that order fails the whole, and stops the others.
   */
  public static <I, R> List<R> all(List<I> inputs, int atOnce, Function<I, R> work) {
    ExecutorService threads = Executors.newFixedThreadPool(atOnce, Thread.ofVirtual().factory());
    try {
      List<Future<R>> started =
          inputs.stream().map(input -> start(threads, () -> work.apply(input))).toList();
      return started.stream().map(Tasks::result).toList();
    } finally {
      threads.shutdownNow();
    }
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
