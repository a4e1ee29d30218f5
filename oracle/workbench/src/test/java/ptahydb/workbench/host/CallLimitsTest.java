package ptahydb.workbench.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.wire.Empty;
import ptahydb.wire.ExecuteRequest;
import ptahydb.wire.Unit;

class CallLimitsTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          Inspect,              none
          SplitLintStatements,  none
          RunStatement,         PT30S
          ReadRows,             PT30S
          RecordSeed,           PT30S
          ApplySeed,            PT10M
          ListDevObjects,       PT30S
          CleanDevDatabase,     PT10M
          ReleaseDevDatabase,   PT2M
          ReadEmbeddingState,   PT30S
          CommitEmbeddingBatch, PT2M
          SearchEmbeddings,     PT10M
          BuildEmbeddingIndex,  PT12H
          """)
  void eachCallHasPtahsDeadline(String method, String limit) {
    assertThat(
            CallLimits.of(method, Empty.getDefaultInstance())
                .map(Duration::toString)
                .orElse("none"))
        .isEqualTo(limit);
  }

  @Test
  void onlyAStatementTimeoutBoundsABatch() {
    var batch = ExecuteRequest.newBuilder().addUnits(Unit.newBuilder()).addUnits(Unit.newBuilder());

    assertThat(CallLimits.of("Execute", batch.build())).isEmpty();
    batch.setStatementTimeoutNanoseconds(Duration.ofSeconds(5).toNanos());
    assertThat(CallLimits.of("Execute", batch.build())).contains(Duration.ofSeconds(40));
  }
}
