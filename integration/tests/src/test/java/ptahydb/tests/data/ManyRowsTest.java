package ptahydb.tests.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.tests.migrations.Bench;
import ptahydb.tests.migrations.Calls;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReadRowsRequest;
import ptahydb.wire.ReadStatementRowsRequest;
import ptahydb.wire.Row;
import ptahydb.wire.RowPage;
import ptahydb.wire.RunStatementRequest;
import ptahydb.wire.StatementResult;
import ptahydb.wire.StatementRows;
import ptahydb.workbench.host.DatabaseSession;

/** Pages more bytes through the provider than its heap holds. docs/rows.md has the command. */
@EnabledIfSystemProperty(named = "rows", matches = "\\d+")
class ManyRowsTest {
  private static final int ROWS = Integer.getInteger("rows", 0);
  private static final int PAGE = 10_000;
  private static final String SMALL_HEAP = "-Xmx256m";

  private long seen;

  @Test
  @Timeout(value = 30, unit = TimeUnit.MINUTES)
  void everyRowArrivesOnceAndInOrder(@TempDir Path files) throws IOException {
    Path log = files.resolve("log");
    try (var bench = new Bench();
        var provider = new RunningProvider("_JAVA_OPTIONS=" + SMALL_HEAP, "PTAH_YDB_LOG=" + log);
        var session = DatabaseSession.open(provider.host(), bench.sandbox.url())) {
      fill(bench);
      // With no deadline: the sandbox makes a whole result before it sends any of it.
      var stub = ProviderGrpc.newBlockingStub(provider.channel());
      long start = System.nanoTime();

      var read =
          Calls.parse(
                  "table {kind: 'table' name: 't'} columns: ['id', 'body'] key_columns: 'id'",
                  ReadRowsRequest.getDefaultInstance())
              .toBuilder()
              .setSessionId(session.id())
              .setMaxRows(PAGE);
      do {
        RowPage page = stub.readRows(read.build());
        count(page.getRowsList());
        read.setPageToken(page.getNextPageToken());
      } while (!read.getPageToken().isEmpty());
      long between = System.nanoTime();
      assertThat(seen).isEqualTo(ROWS);

      seen = 0;
      StatementResult first =
          stub.runStatement(
              RunStatementRequest.newBuilder()
                  .setSessionId(session.id())
                  .setRequestId("all")
                  .setSql("SELECT id, body FROM t ORDER BY id")
                  .setAccess(RunStatementRequest.Access.READ_ONLY)
                  .setMaxRows(PAGE)
                  .build());
      count(first.getRowsList());
      var next =
          ReadStatementRowsRequest.newBuilder()
              .setSessionId(session.id())
              .setColumnCount(2)
              .setMaxRows(PAGE)
              .setPageToken(first.getNextPageToken());
      while (!next.getPageToken().isEmpty()) {
        StatementRows page = stub.readStatementRows(next.build());
        count(page.getRowsList());
        next.setPageToken(page.getNextPageToken());
      }
      assertThat(seen).isEqualTo(ROWS);
      assertThat(Files.readString(log)).contains(SMALL_HEAP);
      System.out.printf(
          "%d rows: ReadRows %d ms, RunStatement %d ms%n",
          ROWS, (between - start) / 1_000_000, (System.nanoTime() - between) / 1_000_000);
    }
  }

  private void count(List<Row> rows) {
    for (Row row : rows) {
      assertThat(row.getValues(0).getInt64Value()).isEqualTo(seen++);
    }
  }

  /** Each step copies the first rows to the end. */
  private static void fill(Bench bench) {
    try (var calls = new Calls(bench)) {
      calls.apply("CREATE TABLE t (id Int32 NOT NULL, body Utf8, PRIMARY KEY (id))");
      calls.apply("UPSERT INTO t (id, body) VALUES (0, '" + "x".repeat(300) + "'u)");
      for (int held = 1, step = 1; held < ROWS; held += step) {
        step = Math.min(Math.min(held, ROWS - held), 5 * PAGE);
        calls.apply("UPSERT INTO t SELECT id + %d AS id, body FROM t WHERE id < %d".formatted(held, step));
      }
    }
  }
}
