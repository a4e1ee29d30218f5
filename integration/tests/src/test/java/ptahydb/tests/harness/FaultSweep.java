package ptahydb.tests.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import ptahydb.sandbox.Controls;
import ptahydb.sandbox.fault.Fault;
import ptahydb.sandbox.fault.Request;
import ptahydb.workbench.Failure;

/**
 * Fails each request of a run in turn, in each way, and kills the provider at random requests. By
 * default it runs a seeded sample; docs/testing.md has the commands for the whole sweeps.
 */
public final class FaultSweep {
  /** How long YDB keeps the lock of a provider that has gone. */
  public static final Duration LEASE = Duration.ofSeconds(10);

  private static final long SEED = Long.getLong("sweep.seed", 1);

  /** Shorter than the lease, so that a late request can land while no lock runs out. */
  private static final Duration LATE = LEASE.minusSeconds(1);

  /** A run opens up to four sessions, and a provider process opens at most 1,024. */
  private static final int RUNS_PER_PROCESS = 200;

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

  /** One run on a sandbox of its own. */
  public static final class Trial {
    private final Plan plan;
    private final RunningProvider provider = RunningProvider.shared();
    private final AtomicInteger count = new AtomicInteger();
    private volatile String failed = "";

    private Trial(Plan plan) {
      this.plan = plan;
    }

    /** The request that is to fail, counted from 1, and 0 in the run that has no fault. */
    public int request() {
      return plan.request;
    }

    /** For whatever else a run draws. */
    public Random random() {
      return new Random(new SplittableRandom(SEED + plan.toString().hashCode()).nextLong());
    }

    /** Counts a request, and says what is to become of it. */
    public Fault faultOf(Request request, Controls controls) {
      int number = count.incrementAndGet();
      if (number != plan.request) {
        if (number == plan.request + plan.lag) {
          controls.elapse(LATE);
        }
        return Fault.NONE;
      }
      failed = request.name() + " " + request.query();
      if (plan.kill) {
        provider.kill();
      }
      return Fault.parse(plan.fault);
    }
  }

  private final Function<Trial, String> run;
  private final Map<String, Integer> endings = new TreeMap<>();
  private int runs;

  /** The run checks what is left, and says how it ended: "finished" if it needed no recovery. */
  public FaultSweep(Function<Trial, String> run) {
    this.run = run;
  }

  /** The numbers are those of the sample, which the options of a whole sweep override. */
  public Stream<DynamicTest> tests(String name, int faults, int kills) {
    var clean = new Trial(new Plan(0, "", false, 0));
    assertThat(run.apply(clean)).isEqualTo("finished");
    int requests = clean.count.get();
    var random = new Random(SEED);
    List<Plan> plans = new ArrayList<>();
    for (int request = 1; request <= requests; request++) {
      for (List<String> mode : MODES) {
        plans.add(
            new Plan(request, mode.get(random.nextInt(mode.size())), false, random.nextInt(1, 9)));
      }
    }
    Collections.shuffle(plans, random);
    Stream<Plan> crashes =
        Stream.generate(() ->
            new Plan(
                random.nextInt(requests) + 1,
                random.nextBoolean() ? "drop-before" : "drop-after",
                true,
                0));
    return Stream.concat(
            plans.stream()
                .skip(Integer.getInteger("sweep.skip", 0))
                .limit(Integer.getInteger("sweep.faults", faults)),
            crashes.limit(Integer.getInteger("sweep.kills", kills)))
        .map(plan -> dynamicTest(plan.toString(), () -> run(plan)))
        .onClose(
            () -> System.out.printf("Sweep of %s over %d requests: %s%n", name, requests, endings));
  }

  private void run(Plan plan) {
    if (++runs % RUNS_PER_PROCESS == 0) {
      RunningProvider.shared().kill();
    }
    var trial = new Trial(plan);
    try {
      String ending = run.apply(trial);
      // Lock confirmations also come with the clock, so a run may end a request or two sooner.
      endings.merge(trial.failed.isEmpty() ? "fault not reached" : ending, 1, Integer::sum);
    } catch (AssertionError | Failure failure) {
      throw new AssertionError(
          "seed %d, %s at %s: %s".formatted(SEED, plan, trial.failed, failure.getMessage()),
          failure);
    }
  }

  /** After the faults, a lock that was left behind has outlived its lease. */
  public static Fault healed(Request request, Controls controls) {
    if (request.name().equals("ACQUIRE_SEMAPHORE")) {
      controls.elapse(LEASE);
    }
    return Fault.NONE;
  }

  private static List<String> statuses(String fault, String statuses) {
    return Stream.of(statuses.split(" ")).map(status -> fault + ":" + status).toList();
  }
}
