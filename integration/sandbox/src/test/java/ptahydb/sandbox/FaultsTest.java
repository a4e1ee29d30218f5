package ptahydb.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.StatusRuntimeException;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.sandbox.fault.Fault;

class FaultsTest {
  private static final String WRITE = "UPSERT INTO t (id) VALUES (1)";

  @AutoClose private final Client client = new Client();
  private final Controls controls = client.sandbox.controls();

  @BeforeEach
  void createTable() {
    client.run("CREATE TABLE t (id Int32, PRIMARY KEY (id))");
  }

  @ParameterizedTest
  @CsvSource({
    "delay:1,              SUCCESS,      true,  true",
    "drop-before,          link lost,    false, false",
    "drop-after,           link lost,    true,  true",
    "late:3600000,         link lost,    false, true",
    "cut,                  link lost,    true,  true",
    "disconnect,           link lost,    true,  true",
    "refuse:OVERLOADED,    OVERLOADED,   false, false",
    "mislead:UNDETERMINED, UNDETERMINED, true,  true"
  })
  void theRecordTellsWhatTheAnswerDoesNot(String fault, String answer, boolean now, boolean later) {
    controls.interfere(request -> request.query().equals(WRITE) ? Fault.parse(fault) : Fault.NONE);

    assertThat(answerTo(WRITE)).contains(answer);
    assertWritten(now);
    controls.elapse(Duration.ofHours(1));
    assertWritten(later);
  }

  @Test
  void recordsATransactionOnlyAtItsCommit() {
    String open =
        client.execute(WRITE, "tx_control {begin_tx {serializable_read_write {}}}").transaction();
    assertWritten(false);

    client.execute("SELECT 1", "tx_control {commit_tx: true tx_id: '" + open + "'}");

    assertThat(controls.applied().getLast().statements()).containsExactly(WRITE, "SELECT 1");
  }

  @Test
  void runsBlocksActionsAndBatches() {
    String action = "DEFINE ACTION $add($n) AS UPSERT INTO t (id) VALUES ($n); END DEFINE;";

    assertThat(
            client.run(
                action + "CREATE TABLE u (id Int32, PRIMARY KEY (id))",
                action + "DO BEGIN DO $add(1); DO $add(2) END DO; DO $add(3)",
                "BATCH DELETE FROM t WHERE id = 2",
                "SELECT id FROM t ORDER BY id"))
        .isEqualTo("1; 3");
    assertThat(client.attempt(action + "DO $add(4); DROP TABLE u")).contains("#2009");
    assertThat(
            client
                .execute(
                    "BATCH DELETE FROM t", "tx_control {begin_tx {serializable_read_write {}}}")
                .outcome())
        .contains("only in NoTx mode");
  }

  private String answerTo(String query) {
    try {
      return client.attempt(query);
    } catch (StatusRuntimeException broken) {
      return broken.getMessage();
    }
  }

  private void assertWritten(boolean written) {
    assertThat(client.run("SELECT id FROM t")).isEqualTo(written ? "1" : "");
    assertThat(controls.applied())
        .filteredOn(write -> write.statements().contains(WRITE))
        .hasSize(written ? 1 : 0);
  }
}
