package ptahydb.tests.migrations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.sandbox.fault.Fault;
import ptahydb.wire.DataColumn;
import ptahydb.wire.DataValue;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.Row;
import ptahydb.wire.StatementResult;
import ptahydb.wire.StatementResult.Outcome;
import ptahydb.wire.StatementRows;
import tech.ydb.proto.query.YdbQuery.ExecuteQueryRequest;

/** The statements that an operator writes: checks, assertions and script steps. */
class StatementsTest {
  private static final String READ = "access: READ_ONLY max_rows: 2 ";
  private static final String WRITE = "access: READ_WRITE max_rows: 2 ";

  @AutoClose private final Bench bench = new Bench();
  @AutoClose private final Calls calls = new Calls(bench);

  @BeforeEach
  void createTable() {
    calls.apply(Bench.table("t"));
    calls.apply("INSERT INTO t (id) VALUES (1), (2), (3), (4), (5)");
    bench.requests.clear();
  }

  @Test
  void aCheckRunsInAReadOnlySnapshotAndComesInPages() {
    StatementResult first = calls.run("SELECT id FROM t ORDER BY id", READ);
    StatementRows second = next(first.getNextPageToken());
    StatementRows last = next(second.getNextPageToken());

    assertThat(
            Stream.of(first.getRowsList(), second.getRowsList(), last.getRowsList())
                .map(StatementsTest::ids))
        .containsExactly(List.of(1L, 2L), List.of(3L, 4L), List.of(5L));
    assertThat(last.getNextPageToken()).isEmpty();
    assertThat(first.hasRowsAffected()).isFalse();
    assertThat(bench.requests)
        .filteredOn(request -> !request.query().isEmpty())
        .singleElement()
        .matches(request ->
            ((ExecuteQueryRequest) request.message())
                .getTxControl()
                .getBeginTx()
                .hasSnapshotReadOnly());
  }

  @Test
  void aResultEndsWithItsCloseOrItsTransaction() {
    String closed = calls.run("SELECT id FROM t", READ).getNextPageToken();
    calls.call(ProviderGrpc.getCloseStatementMethod(), "SESSION page_token: '" + closed + "'");
    calls.begin("a");
    String ended = calls.run("SELECT id FROM t", WRITE + "transaction_id: 'a'").getNextPageToken();
    calls.finish("a", "COMMIT");

    assertThatThrownBy(() -> next(closed)).hasMessageContaining("no such open result");
    assertThatThrownBy(() -> next(ended)).hasMessageContaining("no such open result");
  }

  @ParameterizedTest
  @CsvSource({
    "DELETE FROM t, one SELECT",
    "SELECT * FROM gone, does not exist",
    "SELECT * FROM feed, TOPIC",
    "SELECT * FROM `/other/t`, outside the database",
    "SELECT * FROM `../other/t`, no name YDB takes"
  })
  void aCheckThatIsNotProvedIsNotSent(String yql, String cause) {
    calls.apply("CREATE TOPIC feed");

    assertThat(calls.run(yql, READ).getRefusal()).contains(cause);
    assertThat(bench.sent(yql)).isZero();
  }

  @Test
  void aFailureCarriesTheServersWordsAndALostWriteIsUnknown() {
    assertThat(calls.run("SELECT absent FROM t", READ).getError()).contains("absent");
    assertThat(calls.run("INSERT INTO t (id) VALUES (1)", WRITE).getErrorCode())
        .isEqualTo("PRECONDITION_FAILED");
    bench.onQuery("DELETE", Fault.DropAfter::new);

    assertThat(calls.run("DELETE FROM t", WRITE).getOutcome()).isEqualTo(Outcome.UNKNOWN);
    assertThat(bench.sent("DELETE")).isOne();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          bool_value: true                                        | Bool
          int64_value: -1                                         | Int64
          uint64_value: 18446744073709551615                      | Uint64
          double_value: 0.5                                       | Double
          string_value: "'; --"                                   | Utf8
          bytes_value: '\\377'                                     | String
          json_value: '{"a": 1}'                                  | Json
          decimal_value {digits: '-150' precision: 10 scale: 2}   | Decimal(10,2)
          date_value: 49672                                       | Date
          date_value: -1                                          | Date32
          timestamp_value {seconds: 1 nanos: 1000}                | Timestamp
          timestamp_value {seconds: -1 nanos: 1000}               | Timestamp64
          interval_value {nanoseconds: -1000}                     | Interval
          """)
  void anArgumentComesBackAsItWent(String value, String type) {
    StatementResult result = calls.run("SELECT $p1 AS v", READ + "arguments {" + value + "}");

    assertThat(result.getColumnsList())
        .as("%s", result)
        .extracting(DataColumn::getType)
        .containsExactly(type);
    assertThat(result.getRows(0).getValues(0))
        .isEqualTo(Calls.parse(value, DataValue.getDefaultInstance()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "timestamp_value {nanos: 1}",
        "interval_value {months: 1}",
        "date_value: 9000000000000000000"
      })
  void anArgumentThatYdbCannotHoldIsRefused(String value) {
    assertThat(calls.run("SELECT $p1", WRITE + "arguments {" + value + "}").getRefusal())
        .startsWith("argument 1: ");
    assertThat(bench.requests).isEmpty();
  }

  private StatementRows next(String token) {
    return calls.call(
        ProviderGrpc.getReadStatementRowsMethod(),
        "SESSION max_rows: 2 column_count: 1 page_token: '" + token + "'");
  }

  private static List<Long> ids(List<Row> rows) {
    return rows.stream().map(row -> row.getValues(0).getInt64Value()).toList();
  }
}
