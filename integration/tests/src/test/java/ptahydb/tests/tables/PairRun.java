package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.workbench.Failure;

/** Tries seeded pairs of schemas, of which none may fail and at least 70% must apply. */
final class PairRun {
  private static final int FIRST_SEED = Integer.getInteger("seed", 0);
  private static final int PROGRESS_EVERY = 100;

  private final int pairs;
  private final List<List<String>> servers;
  private final boolean mixed;
  private final List<PairTrial.Result> results = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();
  private Rig rig;

  /**
   * Takes each server as its version and the flags to turn on, and whether to draw more than
   * tables.
   */
  PairRun(int pairs, List<List<String>> servers, boolean mixed) {
    this.pairs = pairs;
    this.servers = servers;
    this.mixed = mixed;
  }

  List<PairTrial.Result> run() {
    servers.forEach(this::tryPairsOn);
    long applied = results.stream().filter(result -> result.refusal().isEmpty()).count();
    long rebuilt = results.stream().filter(PairTrial.Result::rebuilt).count();
    System.out.printf(
        "%d pairs: %d applied (%d with a rebuild), %d refused, %d failed%n",
        pairs, applied, rebuilt, results.size() - applied, failures.size());
    results.stream()
        .filter(result -> !result.refusal().isEmpty())
        .collect(
            Collectors.groupingBy(
                result -> result.refusal().replaceAll("\"[^\"]*\"|\\d+|(app.)?orders|items", "_"),
                TreeMap::new,
                Collectors.counting()))
        .forEach((reason, count) -> System.out.println(count + " x " + reason));
    System.out.println(
        "Changed in place: "
            + results.stream()
                .flatMap(result -> result.changedInPlace().stream())
                .distinct()
                .sorted()
                .toList());
    assertThat(failures).as("the pairs that failed, each printed above").isEmpty();
    assertThat(applied).as("pairs that apply").isGreaterThanOrEqualTo(pairs * 7L / 10);
    return results;
  }

  /** A seed decides the server, so that one pair can be run again alone. */
  private void tryPairsOn(List<String> server) {
    rig = open(server);
    try {
      IntStream.range(FIRST_SEED, FIRST_SEED + pairs)
          .filter(seed -> servers.get(seed % servers.size()).equals(server))
          .forEach(seed -> tryPair(seed, server));
    } finally {
      rig.close();
    }
  }

  private void tryPair(int seed, List<String> server) {
    var tables = new SchemaDraw(seed, rig.release);
    Function<Map<String, Facts>, DrawnObjects> objects =
        mixed ? new ObjectDraw(seed, rig.release)::around : _ -> DrawnObjects.NONE;
    Map<String, Facts> first = tables.first();
    Map<String, Facts> second = tables.second(first);
    var trial =
        new PairTrial(
            () -> emptied(server), first, objects.apply(first), second, objects.apply(second));
    try {
      results.add(trial.run());
    } catch (AssertionError | Failure failure) {
      failures.add("-Dseed=" + seed + " -Dpairs=1");
      System.out.printf(
          "%s on %s: %s%n%s%n", failures.getLast(), server, failure.getMessage(), trial);
    }
    RunningProvider.shared().forget();
    if ((results.size() + failures.size()) % PROGRESS_EVERY == 0) {
      System.out.printf("%d of %d pairs tried%n", results.size() + failures.size(), pairs);
    }
  }

  /** No plan drops a role or a pool, so only a new sandbox is empty of those. */
  private Rig emptied(List<String> server) {
    if (mixed) {
      rig.close();
      rig = open(server);
    }
    rig.operator.tables().forEach(table -> rig.operator.run("DROP TABLE `" + table + "`"));
    return rig;
  }

  private static Rig open(List<String> server) {
    var rig = new Rig(server.getFirst(), server.stream().skip(1).toArray(String[]::new));
    List.of("VAULT_KEY", "TURNS", "APP")
        .forEach(name -> rig.environment.put("PTAH_SECRET_" + name, "value"));
    return rig;
  }
}
