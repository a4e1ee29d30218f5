package ptahydb.tests.migrations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.wire.Execution.Outcome.APPLIED;
import static ptahydb.wire.Execution.Outcome.NOT_APPLIED;
import static ptahydb.wire.Execution.Outcome.NOT_STARTED;

import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.sandbox.fault.Fault;
import ptahydb.wire.TransactionResult;
import ptahydb.wire.TransactionResult.Outcome;

/** Transaction handles, and the units that may and may not run in one. */
class TransactionsTest {
  private static final String INSERT = "INSERT INTO t (id) VALUES (1)";

  @AutoClose private final Bench bench = new Bench();
  @AutoClose private final Calls calls = new Calls(bench);

  @BeforeEach
  void createTable() {
    calls.apply(Bench.table("t"));
  }

  @ParameterizedTest
  @CsvSource({
    "'', COMMITTED, 1",
    "drop-after, UNKNOWN, 1",
    "drop-before, UNKNOWN, 0",
    "refuse:ABORTED, ROLLED_BACK, 0"
  })
  void anEndingIsKeptAndTheCommitIsSentOnce(String fault, Outcome outcome, int rows) {
    bench.interfere(request ->
        request.method().equals("CommitTransaction") && !fault.isEmpty()
            ? Fault.parse(fault)
            : Fault.NONE);
    calls.begin("a");
    assertThat(calls.execute("a", INSERT).getOutcome()).isEqualTo(APPLIED);

    TransactionResult first = calls.finish("a", "COMMIT");

    assertThat(first.getOutcome()).isEqualTo(outcome);
    assertThat(first.getAborted()).isEqualTo(outcome == Outcome.ROLLED_BACK);
    assertThat(calls.finish("a", "COMMIT")).isEqualTo(first);
    assertThat(calls.finish("a", "ROLLBACK").getOutcome()).isEqualTo(outcome);
    assertThat(bench.requests)
        .filteredOn(request -> request.method().equals("CommitTransaction"))
        .hasSize(1);
    assertThat(calls.rows("SELECT id FROM t")).hasSize(rows);
  }

  @Test
  void aHandleServesOnceAndOneIsOpenAtATime() {
    assertThat(calls.finish("late", "ROLLBACK").getOutcome()).isEqualTo(Outcome.NOT_STARTED);
    assertThatThrownBy(() -> calls.begin("late")).hasMessageContaining("used before");
    calls.begin("a");

    assertThatThrownBy(() -> calls.begin("b")).hasMessageContaining("open transaction");
    assertThat(calls.execute("", INSERT).getOutcome()).isEqualTo(NOT_STARTED);
    assertThat(calls.finish("a", "COMMIT").getOutcome()).isEqualTo(Outcome.COMMITTED);
    assertThat(bench.sent(INSERT)).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"refuse:SCHEME_ERROR", "drop-after"})
  void aFailedUnitTakesItsTransactionWithIt(String fault) {
    calls.begin("a");
    assertThat(calls.execute("a", "INSERT INTO t (id) VALUES (2)").getOutcome()).isEqualTo(APPLIED);
    bench.onQuery(INSERT, () -> Fault.parse(fault));

    assertThat(calls.execute("a", INSERT).getOutcome()).isEqualTo(NOT_APPLIED);

    assertThat(calls.finish("a", "COMMIT").getOutcome()).isEqualTo(Outcome.ROLLED_BACK);
    assertThat(calls.rows("SELECT id FROM t")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DROP TABLE t",
        "DELETE FROM t; COMMIT",
        "BATCH DELETE FROM t",
        "CREATE COORDINATION NODE n",
        "COMMENT ON TABLE t IS 'x'"
      })
  void nothingEscapesATransaction(String yql) {
    calls.begin("a");
    bench.requests.clear();

    assertThat(calls.execute("a", yql).getOutcome()).isEqualTo(NOT_STARTED);
    assertThat(bench.requests).isEmpty();
  }

  @Test
  void closingTheSessionRollsBack() {
    try (var other = new Calls(bench)) {
      other.begin("a");
      assertThat(other.execute("a", INSERT).getOutcome()).isEqualTo(APPLIED);
    }

    assertThat(calls.rows("SELECT id FROM t")).isEmpty();
  }

  @Test
  void aNodeStatementChecksItsPathAndKeepsTheSettingsItOmits() {
    String creation =
        "PRAGMA TablePathPrefix = '/local/app'; CREATE COORDINATION NODE n WITH (read_consistency_mode = 'strict')";
    calls.apply(creation);
    assertThat(calls.execute("", creation).getOutcome()).isEqualTo(NOT_STARTED);

    calls.apply("ALTER COORDINATION NODE `app/n` SET (session_grace_period = Interval('PT20S'))");

    assertThat(calls.inspect().getNativeObjects(0).getPayload().toStringUtf8())
        .contains("strict", "PT20S");
    assertThat(
            Stream.of(
                    "ALTER COORDINATION NODE `app/n` SET (session_grace_period = Interval('PT1.5S'))",
                    "DROP COORDINATION NODE ptah_locks",
                    "DROP COORDINATION NODE `/other/n`",
                    "DROP COORDINATION NODE `app/n`",
                    "DROP COORDINATION NODE `app/n`")
                .map(yql -> calls.execute("", yql).getOutcome()))
        .containsExactly(NOT_STARTED, NOT_STARTED, NOT_STARTED, APPLIED, NOT_STARTED);
  }
}
