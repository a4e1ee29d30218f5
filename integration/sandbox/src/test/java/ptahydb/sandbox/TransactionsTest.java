package ptahydb.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tech.ydb.proto.query.YdbQuery;

class TransactionsTest {
  private static final String INVALIDATED = "ABORTED #2001 Transaction locks invalidated.";

  @AutoClose private final Client client = new Client();

  @BeforeEach
  void fill() {
    client.run(
        "CREATE TABLE t (id Int32, a Int32, b Int32, PRIMARY KEY (id))",
        "INSERT INTO t (id, a, b) VALUES (1, 0, 0), (2, 0, 0)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          UPDATE t SET a = a + 1 WHERE id = 1 => UPDATE t SET a = a + 1 WHERE id = 1 => false
          SELECT a FROM t WHERE id = 2; UPDATE t SET a = 1 WHERE id = 1 => UPDATE t SET a = 1 WHERE id = 2 => false
          SELECT COUNT(*) FROM t WHERE id > 5; DELETE FROM t WHERE id = 1 => INSERT INTO t (id) VALUES (9) => false
          INSERT INTO t (id) VALUES (3) => INSERT INTO t (id) VALUES (3) => false
          UPDATE t SET a = 1 WHERE id = 1 => UPDATE t SET a = 1 WHERE id = 2 => true
          DELETE FROM t WHERE id IN (1, 3) => DELETE FROM t WHERE id = 2 => true
          UPSERT INTO t (id, a) VALUES (1, 1) => UPSERT INTO t (id, a) VALUES (1, 2) => true
          SELECT * FROM t => DELETE FROM t => true
          """)
  void aWriterCommitsUnlessWhatItReadHasChanged(String ours, String theirs, boolean commits) {
    String transaction = begin(ours);
    client.run(theirs);

    assertThat(commit(transaction)).isEqualTo(commits ? "SUCCESS" : INVALIDATED);
  }

  @Test
  void seesItsSnapshotAndItsOwnWritesAndHidesThem() {
    String transaction = begin("DELETE FROM t WHERE id = 1");
    client.run("INSERT INTO t (id) VALUES (3)");

    assertThat(in(transaction, "SELECT id FROM t").rows()).isEqualTo("2");
    assertThat(commit(transaction)).isEqualTo(INVALIDATED);
    assertThat(client.run("SELECT id FROM t")).isEqualTo("1; 2; 3");
  }

  @Test
  void blindWritesOfDifferentColumnsBothLast() {
    String transaction = begin("UPSERT INTO t (id, a) VALUES (1, 5)");
    client.run("UPSERT INTO t (id, b) VALUES (1, 6)");

    assertThat(commit(transaction)).isEqualTo("SUCCESS");
    assertThat(client.run("SELECT a, b FROM t WHERE id = 1")).isEqualTo("5 6");
  }

  @Test
  void racingInsertsOfOneUniqueValueConflict() {
    client.run(
        "CREATE TABLE u (id Int32, v Int32, PRIMARY KEY (id), INDEX one GLOBAL UNIQUE ON (v))");
    String transaction = begin("INSERT INTO u (id, v) VALUES (1, 7)");
    client.run("INSERT INTO u (id, v) VALUES (2, 7)");

    assertThat(commit(transaction)).isEqualTo(INVALIDATED);
  }

  @Test
  void aRefusedStatementEndsTheTransaction() {
    String transaction = begin("DELETE FROM t");

    assertThat(in(transaction, "DROP TABLE t").outcome())
        .isEqualTo("PRECONDITION_FAILED Scheme operations cannot be executed inside transaction");
    assertThat(commit(transaction)).startsWith("NOT_FOUND #2015 Transaction not found");
    assertThat(client.run("SELECT COUNT(*) FROM t")).isEqualTo("2");
  }

  @Test
  void anAlterationAbortsAWriter() {
    String transaction = begin("DELETE FROM t");
    client.run("ALTER TABLE t DROP COLUMN b");

    assertThat(commit(transaction)).startsWith("ABORTED #2028");
  }

  @Test
  void aReadOnlyTransactionCannotWrite() {
    assertThat(
            client
                .execute(
                    "DELETE FROM t",
                    "tx_control { begin_tx { snapshot_read_only {} } commit_tx: true }")
                .outcome())
        .contains("#2008", "read only transaction");
  }

  private String begin(String query) {
    Client.Reply reply =
        client.execute(query, "tx_control { begin_tx { serializable_read_write {} } }");
    assertThat(reply.outcome()).isEqualTo("SUCCESS");
    return reply.transaction();
  }

  private Client.Reply in(String transaction, String query) {
    return client.execute(query, "tx_control { tx_id: '" + transaction + "' }");
  }

  private String commit(String transaction) {
    var reply =
        client.queries.commitTransaction(
            YdbQuery.CommitTransactionRequest.newBuilder()
                .setSessionId(client.session)
                .setTxId(transaction)
                .build());
    return Client.outcome(reply.getStatus(), reply.getIssuesList());
  }
}
