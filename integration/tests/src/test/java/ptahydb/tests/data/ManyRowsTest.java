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

/** Pages more bytes through the provider than its heap holds. See docs/testing.md. */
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
      fill(bench, "t", ROWS, "x".repeat(300));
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

  @Test
  @Timeout(value = 30, unit = TimeUnit.MINUTES)
  void aLargeGenerationIsFilledAndWalkedInPages() {
    int rows = ROWS / 50;
    try (var bench = new Bench();
        var calls = new Calls(bench)) {
      fill(bench, "`app/docs`", rows, "1,0 0,1");
      var generation = Inference.chunked(calls, "g", "");
      generation.batchRows = 1_000;
      generation.prepare();
      long start = System.nanoTime();

      generation.backfill();

      assertThat(generation.verification(1_000).stream().mapToInt(List::size).sum())
          .isEqualTo(2 * rows);
      System.out.printf(
          "A generation of %d rows: %d ms%n", rows, (System.nanoTime() - start) / 1_000_000);
    }
  }

  private void count(List<Row> rows) {
    for (Row row : rows) {
      assertThat(row.getValues(0).getInt64Value()).isEqualTo(seen++);
    }
  }

  /** Each step copies the first rows to the end. */
  private static void fill(Bench bench, String table, int rows, String body) {
    try (var calls = new Calls(bench)) {
      calls.apply(
          "CREATE TABLE %s (id Int32 NOT NULL, body Utf8, PRIMARY KEY (id))".formatted(table));
      calls.apply("UPSERT INTO %s (id, body) VALUES (0, '%s'u)".formatted(table, body));
      for (int held = 1, step = 1; held < rows; held += step) {
        step = Math.min(Math.min(held, rows - held), 5 * PAGE);
        calls.apply(
            "UPSERT INTO %s SELECT id + %d AS id, body FROM %s WHERE id < %d"
                .formatted(table, held, table, step));
      }
    }
  }
}
