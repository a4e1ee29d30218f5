package ptahydb.tests.migrations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import ptahydb.sandbox.fault.Fault;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.workbench.Failure;

/**
 * Fails each request of a run in turn, in each way, and kills the provider at random requests. By
 * default it runs a seeded sample; docs/testing.md has the command for the whole sweep.
 */
class FaultSweepTest {
  private static final long SEED = Long.getLong("sweep.seed", 1);
  private static final int FAULTS = Integer.getInteger("sweep.faults", 12);
  private static final int KILLS = Integer.getInteger("sweep.kills", 1);

  /** Shorter than the lease, so that a late request can land while no lock runs out. */
  private static final Duration LATE = Bench.LEASE.minusSeconds(1);

  /** A run opens two sessions, and a provider process opens at most 1,024. */
  private static final int RUNS_PER_PROCESS = 400;

  private static final List<List<String>> MODES =
      List.of(
          List.of("drop-before"),
          List.of("drop-after"),
          List.of("late:" + LATE.toMillis()),
          List.of("cut"),
          List.of("disconnect"),
          List.of("delay:50"),
          statuses("refuse", "OVERLOADED UNAVAILABLE ABORTED BAD_SESSION UNAUTHORIZED TIMEOUT"),
          statuses("mislead", "UNDETERMINED UNAVAILABLE TIMEOUT CANCELLED INTERNAL_ERROR"));

  /** A fault at the request of this number. A late request lands {@code lag} requests after it. */
  private record Plan(int request, String fault, boolean kill, int lag) {}

  private final Map<String, Integer> endings = new TreeMap<>();
  private int runs;

  @TestFactory
  Stream<DynamicTest> noWriteIsLostOrRepeated() {
    var random = new Random(SEED);
    int requests = requestsOfACleanRun();
    List<Plan> plans = new ArrayList<>();
    for (int request = 1; request <= requests; request++) {
      for (List<String> mode : MODES) {
        plans.add(
            new Plan(request, mode.get(random.nextInt(mode.size())), false, random.nextInt(1, 9)));
      }
    }
    Collections.shuffle(plans, random);
    Stream<Plan> kills =
        Stream.generate(() ->
            new Plan(
                random.nextInt(requests) + 1,
                random.nextBoolean() ? "drop-before" : "drop-after",
                true,
                0));
    return Stream.concat(plans.stream().limit(FAULTS), kills.limit(KILLS))
        .map(plan -> dynamicTest(plan.toString(), () -> run(plan)))
        .onClose(() -> System.out.printf("Fault sweep over %d requests: %s%n", requests, endings));
  }

  /** BAD_REQUEST proves to a provider that nothing happened, so here its answer must be wrong. */
  @Test
  void theSweepNoticesAnOutcomeThatTheRecordContradicts() {
    try (var bench = new Bench()) {
      bench.onQuery("ADD INDEX", () -> Fault.parse("mislead:BAD_REQUEST"));

      assertThatThrownBy(new FaultedRun(bench)::runAndRecover)
          .isInstanceOf(AssertionError.class)
          .hasMessageContainingAll("against what the provider said", "ADD INDEX");
    }
  }

  private static int requestsOfACleanRun() {
    try (var bench = new Bench()) {
      var count = new AtomicInteger();
      bench.interfere(_ -> {
        count.incrementAndGet();
        return Fault.NONE;
      });
      assertThat(new FaultedRun(bench).runAndRecover()).isEqualTo("finished");
      return count.get();
    }
  }

  private void run(Plan plan) {
    if (++runs % RUNS_PER_PROCESS == 0) {
      RunningProvider.shared().kill();
    }
    var count = new AtomicInteger();
    var failed = new AtomicReference<String>();
    RunningProvider provider = RunningProvider.shared();
    try (var bench = new Bench()) {
      bench.interfere(request -> {
        int number = count.incrementAndGet();
        if (number != plan.request) {
          if (number == plan.request + plan.lag) {
            bench.controls.elapse(LATE);
          }
          return Fault.NONE;
        }
        failed.set(request.name() + " " + request.query());
        if (plan.kill) {
          provider.kill();
        }
        return Fault.parse(plan.fault);
      });
      String ending = new FaultedRun(bench).runAndRecover();
      // Lock confirmations also come with the clock, so a run may end a request or two sooner.
      endings.merge(failed.get() == null ? "fault not reached" : ending, 1, Integer::sum);
    } catch (AssertionError | Failure failure) {
      throw new AssertionError(
          "seed %d, %s at %s: %s".formatted(SEED, plan, failed, failure.getMessage()), failure);
    }
  }

  private static List<String> statuses(String fault, String statuses) {
    return Stream.of(statuses.split(" ")).map(status -> fault + ":" + status).toList();
  }
}
