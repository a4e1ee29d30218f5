package ptahydb.tests.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.tests.data.Inference.applied;
import static ptahydb.tests.data.Inference.key;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import ptahydb.sandbox.fault.Fault;
import ptahydb.tests.migrations.Bench;
import ptahydb.tests.migrations.Calls;
import ptahydb.wire.EmbeddingBatchState;
import ptahydb.wire.EmbeddingEvent;
import ptahydb.wire.EmbeddingEventPage;
import ptahydb.wire.EmbeddingRecords;
import ptahydb.wire.EmbeddingRefusal;
import ptahydb.wire.EmbeddingRun;
import ptahydb.wire.EmbeddingState;
import ptahydb.wire.EmbeddingWriteResult;
import ptahydb.wire.EmbeddingWriteResult.Outcome;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.TimestampValue;

/** The run state's four tables, and the compare-and-writes on them. */
class EmbeddingStateTest {
  private static final String RUN = "runs {id: 'one' generation_identity: 'one' lease_owner: '%s'}";

  @AutoClose private final Bench bench = new Bench();
  @AutoClose private final Calls calls = new Calls(bench);
  private final Inference one = new Inference(calls, "one", "");

  @BeforeEach
  void createSource() {
    calls.apply(Inference.DOCS);
    calls.apply("INSERT INTO `app/docs` (id) VALUES (1), (2)");
  }

  @Test
  void everyFieldOfEveryRecordComesBack() {
    applied(one.prepareStore());
    var records = EmbeddingRecords.newBuilder();
    fill(records.addGenerationsBuilder());
    fill(records.addRunsBuilder());
    fill(records.addPointersBuilder());
    var event = EmbeddingEvent.newBuilder();
    fill(event);
    event.setRunId("id").clearSequence();

    EmbeddingWriteResult result =
        applied(one.mutate(one.state("everything {}"), records.toString()));
    assertThat(Stream.generate(() -> append(event.toString()).getSequence()).limit(3))
        .containsExactly(1L, 2L, 3L);

    assertThat(one.state("everything {}").getRecords())
        .isEqualTo(result.getWritten())
        .isEqualTo(records.build());
    assertThat(one.state("runs_of_generation: 'generation_identity'").getRecords().getRunsCount())
        .isOne();
    assertThat(one.state("generation: 'other'").getRecords().getGenerationsCount()).isZero();
    assertThat(events("run_id: 'id' after_sequence: 1 max_events: 1"))
        .isEqualTo(
            EmbeddingEventPage.newBuilder()
                .setRunId("id")
                .setExists(true)
                .addEvents(event.setSequence(2))
                .build());
    assertThat(events("run_id: 'id' after_sequence: 1 max_events: 2").getComplete()).isTrue();
    assertThat(events("run_id: 'no' max_events: 2").getExists()).isFalse();
    assertThat(append("run_id: 'no'").getRefusal().getReason())
        .isEqualTo(EmbeddingRefusal.Reason.ABSENT);
    assertThat(calls.rows("SELECT `cursor`, rows_embedded FROM ptah_embedding_run"))
        .containsExactly("[\"cursor\"]|2");
    assertThatThrownBy(() ->
            calls.call(
                ProviderGrpc.getReadEmbeddingStateMethod(),
                "SESSION max_records: 2 scope {everything {}}"))
        .hasMessageContaining("more than 2 records");
  }

  @Test
  void whatIsLeftOutIsNullAndWhatIsTooFineIsCut() {
    one.prepare();
    EmbeddingWriteResult result =
        one.mutate(
            one.state("run: 'one'"),
            "runs {id: 'one' generation_identity: 'one' updated_at {seconds: -1 nanos: 1999} progress {retry_count: 4000000000}}");

    assertThat(result.getWritten().getRuns(0))
        .isEqualTo(one.run())
        .isEqualTo(
            Calls.parse(
                "id: 'one' generation_identity: 'one' updated_at {seconds: -1 nanos: 1000} progress {retry_count: 2147483647}",
                EmbeddingRun.getDefaultInstance()));
    assertThat(
            calls.rows(
                "SELECT `cursor`, lease_owner, lease_expires, phase, created_at FROM ptah_embedding_run"))
        .containsExactly("NULL|NULL|NULL||0001-01-01T00:00:00Z");
  }

  @Test
  void aPartOfTheStoreIsCompletedAndAnotherTableNeverAdopted() {
    EmbeddingState missing = one.state("run: 'one'");
    assertThat(missing.getExists()).isFalse();
    assertThat(one.mutate(missing, RUN.formatted("a")).getRefusal().getReason())
        .isEqualTo(EmbeddingRefusal.Reason.ABSENT);

    calls.apply(Bench.table("ptah_embedding_pointer"));
    int writes = bench.controls.applied().size();
    assertThat(one.prepareStore().getRefusal().getReason())
        .isEqualTo(EmbeddingRefusal.Reason.NOT_OWNED);
    assertThat(bench.controls.applied()).hasSize(writes);

    calls.apply("DROP TABLE ptah_embedding_pointer");
    calls.apply(
        """
        CREATE TABLE ptah_embedding_pointer (target_schema Utf8 NOT NULL, target_table Utf8 NOT NULL,
          active_generation Utf8 NOT NULL, previous_generation Utf8, cut_over_at Timestamp NOT NULL,
          cut_over_by Utf8, plan_digest Utf8, PRIMARY KEY (target_schema, target_table))
        """);
    assertThatThrownBy(() -> one.state("run: 'one'")).hasMessageContaining("only a part");
    applied(one.prepareStore());
    applied(
        one.mutate(
            one.state("everything {}"),
            "pointers {target_table: 't' active_generation: 'g' cut_over_at {seconds: 1}}"));
  }

  @Test
  void ofTheWritersThatHoldOneTokenExactlyOneWins() throws Exception {
    one.prepare();
    EmbeddingState read = one.state("run: 'one'");
    EmbeddingBatchState batch = one.batchState(List.of(key("1")));
    // Each has compared its token before any of them commits.
    bench.onQuery("UPSERT INTO", () -> Fault.parse("delay:300"));

    List<Callable<Outcome>> writers = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      String owner = "w" + i;
      boolean ofBatch = i % 2 == 0;
      writers.add(() -> {
        try (var own = new Calls(bench)) {
          var writer = new Inference(own, "one", "");
          return (ofBatch
                  ? writer.commit(
                      batch,
                      batch.getRun().toBuilder().setLeaseOwner(owner).build(),
                      Map.of(key("1"), "1,1"))
                  : writer.mutate(read, RUN.formatted(owner)))
              .getOutcome();
        }
      });
    }
    List<Outcome> outcomes;
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      outcomes = threads.invokeAll(writers).stream().map(Future::resultNow).toList();
    }

    assertThat(outcomes)
        .containsExactlyInAnyOrder(
            Outcome.APPLIED, Outcome.CONFLICT, Outcome.CONFLICT, Outcome.CONFLICT);
    int winner = outcomes.indexOf(Outcome.APPLIED);
    assertThat(one.run().getLeaseOwner()).isEqualTo("w" + winner);
    assertThat(one.structure().getRows()).isEqualTo(winner % 2 == 0 ? 1 : 0);
  }

  @Test
  void aBatchConflictsWithAWriteToItsKeysAlone() {
    one.prepare();
    EmbeddingBatchState read = one.batchState(List.of(key("1")));
    applied(one.write("2", "2,2"));
    applied(one.commit(read, read.getRun(), Map.of(key("1"), "1,1")));

    assertThat(one.commit(read, read.getRun(), Map.of(key("1"), "3,3")).getOutcome())
        .isEqualTo(Outcome.CONFLICT);
  }

  private EmbeddingWriteResult append(String event) {
    return calls.call(
        ProviderGrpc.getAppendEmbeddingEventMethod(), "SESSION ID event {" + event + "}");
  }

  private EmbeddingEventPage events(String fields) {
    return calls.call(ProviderGrpc.getReadEmbeddingEventsMethod(), "SESSION " + fields);
  }

  /** Gives each field a value of its own, so that two swapped columns show. */
  private static void fill(Message.Builder record) {
    for (FieldDescriptor field : record.getDescriptorForType().getFields()) {
      switch (field.getJavaType()) {
        case MESSAGE -> {
          Message.Builder inner = record.getFieldBuilder(field);
          if (inner instanceof TimestampValue.Builder time) {
            time.setSeconds(field.getNumber()).setNanos(1_000);
          } else {
            fill(inner);
          }
        }
        case STRING ->
            record.setField(field, field.isRepeated() ? List.of(field.getName()) : field.getName());
        case BOOLEAN -> record.setField(field, true);
        case INT -> record.setField(field, field.getNumber());
        default -> record.setField(field, (long) field.getNumber());
      }
    }
  }
}
