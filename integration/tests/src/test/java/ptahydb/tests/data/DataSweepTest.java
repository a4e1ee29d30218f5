package ptahydb.tests.data;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import ptahydb.sandbox.fault.Fault;
import ptahydb.tests.harness.FaultSweep;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.tests.migrations.Bench;
import ptahydb.tests.migrations.Calls;
import ptahydb.wire.CommitEmbeddingBatchRequest;
import ptahydb.wire.EmbeddingWriteResult;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.Seed;
import ptahydb.wire.SeedLedgerEntry;
import ptahydb.wire.SeedResult;
import ptahydb.workbench.Failure;
import ptahydb.workbench.seed.Seeder;

/** Sweeps faults over a run of seeds, and over the preparation and backfill of a generation. */
class DataSweepTest {
  /** Applying one of them twice, or half, would change the result. */
  private static final List<Seed> SEEDS =
      Stream.of(
              "INSERT INTO `app/docs` (id, n) VALUES (7, 0); INSERT INTO `app/docs` (id, n) VALUES (8, 0)",
              "UPDATE `app/docs` SET n = n + 1 WHERE id = 7; UPDATE `app/docs` SET n = n + 1 WHERE id = 8")
          .map(text ->
              Seed.newBuilder()
                  .setPath(text.substring(0, "INSERT".length()))
                  .setFilename("f")
                  .setChecksum("c".repeat(64))
                  .setText(text)
                  .build())
          .toList();

  /** The chunks that the first rows of the source have, by the number of those rows. */
  private static final List<Integer> CHUNKS = List.of(0, 2, 3, 5);

  @TestFactory
  Stream<DynamicTest> noSeedIsAppliedTwice() {
    return new FaultSweep(trial ->
        run(
            trial,
            calls -> new Seeder(calls.session(), false, false).run(SEEDS),
            DataSweepTest::checkSeeds))
        .tests("seeds", 4, 0);
  }

  @TestFactory
  Stream<DynamicTest> noBatchIsHalfWrittenOrCountedTwice() {
    return new FaultSweep(trial ->
        run(
            trial,
            calls -> {
              Inference generation = generation(calls, trial);
              generation.prepare();
              generation.backfill();
            },
            (calls, faulted) -> checkBatches(calls, generation(calls, trial), faulted)))
        .tests("embeddings", 5, 0);
  }

  private static Inference generation(Calls calls, FaultSweep.Trial trial) {
    return trial.random().nextBoolean() && trial.request() > 0
        ? new Inference(calls, "g", "")
        : Inference.chunked(calls, "g", "");
  }

  /** The check gets the calls of the faulted run, and then none for the run that completes it. */
  private static String run(
      FaultSweep.Trial trial,
      Consumer<Calls> work,
      BiConsumer<Calls, List<RunningProvider.Exchange>> check) {
    try (var bench = new Bench()) {
      try (var calls = new Calls(bench)) {
        calls.apply(Inference.DOCS);
        calls.apply(
            "INSERT INTO `app/docs` (id, body) VALUES (1, '1,0 2,0'u), (2, '0,1'u), (3, '1,1 2,2'u)");
      }
      RunningProvider provider = RunningProvider.shared();
      provider.forget();
      bench.interfere(request -> trial.faultOf(request, bench.controls));
      String ending = "finished";
      try (var calls = new Calls(bench)) {
        work.accept(calls);
      } catch (Failure failure) {
        assertThat(Throwables.getStackTraceAsString(failure))
            .doesNotContain("contract violation", "(INTERNAL)");
        ending = "resumed";
      }
      List<RunningProvider.Exchange> faulted = List.copyOf(provider.exchanges());
      bench.interfere(_ -> Fault.NONE);
      bench.controls.elapse(FaultSweep.LEASE);
      try (var calls = new Calls(bench)) {
        check.accept(calls, faulted);
        work.accept(calls);
        check.accept(calls, List.of());
      }
      return ending;
    }
  }

  private static void checkSeeds(Calls calls, List<RunningProvider.Exchange> faulted) {
    List<String> recorded =
        calls
            .call(ProviderGrpc.getReadSeedLedgerMethod(), "SESSION max_entries: 9")
            .getEntriesList()
            .stream()
            .map(SeedLedgerEntry::getPath)
            .toList();
    assertThat(calls.rows("SELECT n FROM `app/docs` WHERE id > 6"))
        .as("the rows of %s", recorded)
        .isEqualTo(List.of(List.of(), List.of("0", "0"), List.of("1", "1")).get(recorded.size()));
    if (faulted.isEmpty()) {
      assertThat(recorded).hasSameSizeAs(SEEDS);
    }
    for (RunningProvider.Exchange call : faulted) {
      if (call.reply().orElse(null) instanceof SeedResult result
          && result.getOutcome() != SeedResult.Outcome.UNKNOWN) {
        assertThat(recorded.contains(result.getPath()))
            .as("recorded, after %s", result)
            .isEqualTo(result.getOutcome() == SeedResult.Outcome.APPLIED);
      }
    }
  }

  private static void checkBatches(
      Calls calls, Inference generation, List<RunningProvider.Exchange> faulted) {
    Inference.applied(generation.prepareStore());
    int scanned =
        generation.state("run: 'g'").getRecords().getRunsList().stream()
            .mapToInt(run -> (int) run.getProgress().getRowsScanned())
            .sum();
    assertThat(generation.structure().getRows())
        .as("the stored rows at a checkpoint of %d", scanned)
        .isEqualTo((long) (generation.spec.getChunked() ? CHUNKS.get(scanned) : scanned));
    if (faulted.isEmpty()) {
      assertThat(scanned).isEqualTo(3);
    }
    for (RunningProvider.Exchange call : faulted) {
      if (call.request() instanceof CommitEmbeddingBatchRequest batch
          && call.reply().orElse(null) instanceof EmbeddingWriteResult result
          && result.getOutcome() != EmbeddingWriteResult.Outcome.UNKNOWN) {
        assertThat(scanned >= batch.getRun().getProgress().getRowsScanned())
            .as("checkpointed, after %s", result)
            .isEqualTo(result.getOutcome() == EmbeddingWriteResult.Outcome.APPLIED);
        // Its token no longer holds, so a worker that sends an applied batch again must lose.
        if (result.getOutcome() == EmbeddingWriteResult.Outcome.APPLIED) {
          assertThat(
                  calls
                      .session()
                      .host()
                      .call(
                          ProviderGrpc.getCommitEmbeddingBatchMethod(),
                          batch.toBuilder().setSessionId(calls.session().id()).build())
                      .getOutcome())
              .isEqualTo(EmbeddingWriteResult.Outcome.CONFLICT);
        }
      }
    }
  }
}
