package ptahydb.tests.migrations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import ptahydb.sandbox.fault.Fault;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.RepeatableResult;
import ptahydb.wire.RepeatableRow;

/** The guarantees that the contract asks of the record of repeatable migrations. */
class RepeatableRecordTest {
  private static final String SCOPE = "scope {SESSION table: 'again'} ";

  @AutoClose private final Bench bench = new Bench();
  @AutoClose private final Calls calls = new Calls(bench);

  @BeforeEach
  void prepare() {
    calls.call(ProviderGrpc.getPrepareRepeatablesMethod(), SCOPE + "ID");
  }

  @Test
  void aRowBelongsToTheRunThatClaimedIt() {
    assertThat(
            Stream.of(
                    claim("a", "expected_run_id: 'gone'"),
                    claim("a", "insert: true"),
                    claim("b", "insert: true"),
                    complete("b", "sum-a"),
                    complete("a", "other"),
                    complete("a", "sum-a"),
                    claim("b", "expected_run_id: 'c'"),
                    claim("b", "expected_run_id: 'a'"),
                    "fail {identity: 'v' run_id: 'a' error: 'e'}",
                    "fail {identity: 'v' run_id: 'b' error: 'e'}",
                    claim("c", "expected_run_id: 'b'"))
                .map(mutation -> mutate(calls, mutation)))
        .containsExactly(
            "CONFLICT",
            "APPLIED",
            "CONFLICT a",
            "CONFLICT a",
            "REFUSED",
            "APPLIED",
            "CONFLICT a",
            "APPLIED",
            "CONFLICT b",
            "APPLIED",
            "APPLIED");

    assertThat(rows())
        .containsExactly(
            Calls.parse(
                "identity: 'v' state: RUNNING checksum: 'sum-a' attempt_checksum: 'sum-c' attempt_order: 1 run_id: 'c' attempted_at_seconds: 1 applied: true applied_at_seconds: 2 body_kept: true",
                RepeatableRow.getDefaultInstance()));
    assertThat(
            calls
                .call(ProviderGrpc.getReadRepeatableBodyMethod(), SCOPE + "identity: 'v'")
                .getBody()
                .toStringUtf8())
        .isEqualTo("text");
  }

  @Test
  void aCompletionRollsBackWithItsTransaction() {
    mutate(calls, claim("a", "insert: true"));
    List<RepeatableRow> claimed = rows();
    calls.begin("t");

    var result =
        calls.call(
            ProviderGrpc.getMutateRepeatableMethod(),
            "scope {SESSION table: 'again' transaction_id: 't'} ID " + complete("a", "sum-a"));
    calls.finish("t", "ROLLBACK");

    assertThat(result.getOutcome()).isEqualTo(RepeatableResult.Outcome.APPLIED);
    assertThat(rows()).isEqualTo(claimed);
  }

  @Test
  void aRemovalTakesEvenARowThatCannotBeRead() {
    calls.apply("UPSERT INTO again (identity, `row`, body) VALUES ('v'u, 'junk', '')");
    String removal = SCOPE + "ID remove {identity: 'v'}";

    assertThatThrownBy(this::rows).hasMessageContaining("cannot be read");
    assertThat(calls.call(ProviderGrpc.getMutateRepeatableMethod(), removal).getRemoved()).isTrue();
    assertThat(calls.call(ProviderGrpc.getMutateRepeatableMethod(), removal).getRemoved())
        .isFalse();
  }

  /** The rival commits after this run has read the row and before it writes. */
  @Test
  void theLoserOfARaceIsToldTheWinner() {
    try (var rival = new Calls(bench)) {
      var writes = new AtomicInteger();
      bench.onQuery(
          "INSERT INTO",
          () -> {
            if (writes.getAndIncrement() == 0) {
              mutate(rival, claim("b", "insert: true"));
            }
            return Fault.NONE;
          });

      assertThat(mutate(calls, claim("a", "insert: true"))).isEqualTo("CONFLICT b");
    }
  }

  private static String claim(String run, String condition) {
    return "claim {identity: 'v' run_id: '%s' attempt_checksum: 'sum-%s' attempt_order: 1 attempted_at_seconds: 1 %s}"
        .formatted(run, run, condition);
  }

  private static String complete(String run, String checksum) {
    return "complete {identity: 'v' run_id: '%s' checksum: '%s' body: 'text' applied_at_seconds: 2}"
        .formatted(run, checksum);
  }

  @CanIgnoreReturnValue
  private static String mutate(Calls session, String mutation) {
    RepeatableResult result =
        session.call(ProviderGrpc.getMutateRepeatableMethod(), SCOPE + "ID " + mutation);
    return (result.getOutcome() + " " + result.getHolderRunId()).strip();
  }

  private List<RepeatableRow> rows() {
    return calls
        .call(ProviderGrpc.getReadRepeatablesMethod(), SCOPE + "max_rows: 10")
        .getRowsList();
  }
}
