package ptahydb.database.connection;

import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Supplier;
import ptahydb.kernel.Refusal;

/**
 * How many objects a session reads at once. It halves when the server says it is overloaded, and
 * grows back by one for each round of reads that went well.
 */
public final class ReadLimit {
  private static final String VARIABLE = "PTAH_YDB_READS_IN_FLIGHT";
  private static final int USUAL = 32;
  private static final int MOST = 999;

  private final int ceiling;
  private final Permits permits;
  private int limit;
  private int answeredSinceChange;

  private static final class Permits extends Semaphore {
    Permits(int count) {
      super(count);
    }

    void withdraw(int count) {
      reducePermits(count);
    }
  }

  ReadLimit(Map<String, String> environment) {
    this(stated(environment));
  }

  ReadLimit(int ceiling) {
    this.ceiling = ceiling;
    limit = ceiling;
    permits = new Permits(ceiling);
  }

  private static int stated(Map<String, String> environment) {
    String stated = environment.getOrDefault(VARIABLE, Integer.toString(USUAL));
    if (!stated.matches("[1-9]\\d{0,2}")) {
      throw Refusal.invalid("%s takes a whole number from 1 to %s", term(VARIABLE), number(MOST));
    }
    return Integer.parseInt(stated);
  }

  /** As {@link Tasks#all}, with threads enough to use all the room. */
  public <I, R> List<R> all(List<I> inputs, Function<I, R> work) {
    return Tasks.all(inputs, ceiling, work);
  }

  /** Waits for room. The work must not wait for other work that needs room. */
  public <T> T within(Supplier<T> work) {
    try {
      permits.acquire();
    } catch (InterruptedException _) {
      throw Tasks.cancelled();
    }
    try {
      return work.get();
    } finally {
      permits.release();
    }
  }

  /** Makes one call, and learns from its answer. */
  <T> T heeding(Backoff.Read<T> call) throws CallFailure {
    try {
      T answer = call.run();
      widen();
      return answer;
    } catch (CallFailure failure) {
      if (failure.overloaded()) {
        narrow();
      }
      throw failure;
    }
  }

  private synchronized void widen() {
    if (limit < ceiling && ++answeredSinceChange >= limit) {
      limit++;
      answeredSinceChange = 0;
      permits.release();
    }
  }

  private synchronized void narrow() {
    permits.withdraw(limit / 2);
    limit -= limit / 2;
    answeredSinceChange = 0;
  }
}
