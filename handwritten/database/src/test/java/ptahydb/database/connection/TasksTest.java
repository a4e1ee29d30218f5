package ptahydb.database.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.grpc.Context;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

@Timeout(60)
class TasksTest {
  @Test
  void resultsComeInTheOrderOfTheInputsWhicheverEndsFirst() {
    var secondEnded = new CountDownLatch(1);

    List<String> results =
        Tasks.all(
            List.of("first", "second"),
            2,
            input -> {
              if (input.equals("first")) {
                await(secondEnded);
              }
              secondEnded.countDown();
              return input;
            });

    assertThat(results).containsExactly("first", "second");
  }

  @Test
  void noMoreThreadsWorkThanAskedFor() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();

    var _ =
        Tasks.all(
            IntStream.range(0, 200).boxed().toList(), 3, _ -> threads.add(Thread.currentThread()));

    assertThat(threads).hasSizeBetween(1, 3);
  }

  @Test
  void theFirstFailureInOrderIsThrownAndTheRestIsStopped() {
    var laterStarted = new CountDownLatch(2);
    var stopped = new CountDownLatch(1);

    assertThatThrownBy(() ->
            Tasks.all(
                List.of(0, 1, 2),
                3,
                input -> {
                  if (input == 0) {
                    await(laterStarted);
                  }
                  laterStarted.countDown();
                  if (input == 2) {
                    try {
                      new CountDownLatch(1).await();
                    } catch (InterruptedException _) {
                      stopped.countDown();
                    }
                  }
                  throw Refusal.invalid("input %s", Reason.number(input));
                }))
        .hasMessage("input 0");
    await(stopped);
  }

  @Test
  void theWorkRunsInTheContextOfTheHostsCall() throws Exception {
    Context.Key<String> key = Context.key("call");

    assertThat(
            Context.current()
                .withValue(key, "ours")
                .call(() -> Tasks.all(List.of(1), 1, _ -> key.get())))
        .containsExactly("ours");
  }

  private static void await(CountDownLatch latch) {
    try {
      latch.await();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
