package ptahydb.bench;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ptahydb.wire.HistoryRevision;
import ptahydb.wire.HistoryScope;
import ptahydb.wire.MutateHistoryRequest;
import ptahydb.wire.PrepareHistoryRequest;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReadHistoryRequest;
import ptahydb.wire.ReadRowsRequest;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.Host;

/** Calls on many rows, which no command of the workbench makes alone. */
final class Records {
  private static final int BATCH = 1_000;

  private Records() {}

  static void history(Host host, Stage stage, int revisions) {
    try (var session = DatabaseSession.open(host, stage.url())) {
      var scope =
          HistoryScope.newBuilder()
              .setSessionId(session.id())
              .setTable("schema_migrations")
              .setFormat(HistoryScope.Format.NATIVE);
      var prepare = PrepareHistoryRequest.newBuilder().setScope(scope).setRequestId("prepare");
      var _ = host.call(ProviderGrpc.getPrepareHistoryMethod(), prepare.build());
      for (int version = 1; version <= revisions; version++) {
        var write = MutateHistoryRequest.newBuilder().setScope(scope).setRequestId("v" + version);
        write
            .getReplacementBuilder()
            .setVersion(Integer.toString(version))
            .setDescription("step")
            .setState(HistoryRevision.State.APPLIED)
            .setDirection(HistoryRevision.Direction.UP)
            .setChecksum("0".repeat(64));
        var _ = host.call(ProviderGrpc.getMutateHistoryMethod(), write.build());
      }
      var read = ReadHistoryRequest.newBuilder().setScope(scope).setMaxRevisions(revisions);
      expect(
          revisions,
          host.call(ProviderGrpc.getReadHistoryMethod(), read.build()).getRevisionsCount());
    }
  }

  static void rows(Host host, Stage stage, int rows) {
    try (var client = new BareClient(stage)) {
      client.run("CREATE TABLE many (id Int64 NOT NULL, body Utf8, PRIMARY KEY (id))");
      for (int first = 0; first < rows; first += BATCH) {
        client.run(
            IntStream.range(first, first + BATCH)
                .mapToObj(id -> "(%d, 'the body of row %d'u)".formatted(id, id))
                .collect(Collectors.joining(", ", "UPSERT INTO many (id, body) VALUES ", "")));
      }
    }
    try (var session = DatabaseSession.open(host, stage.url())) {
      var request = ReadRowsRequest.newBuilder().setSessionId(session.id()).setMaxRows(BATCH);
      request.addColumns("id").addColumns("body").addKeyColumns("id");
      request.getTableBuilder().setKind("table").setName("many");
      int read = 0;
      do {
        var page = host.call(ProviderGrpc.getReadRowsMethod(), request.build());
        read += page.getRowsCount();
        request.setPageToken(page.getNextPageToken());
      } while (!request.getPageToken().isEmpty());
      expect(rows, read);
    }
  }

  private static void expect(int written, int read) {
    if (read != written) {
      throw new Failure("%d rows were written, and %d read", written, read);
    }
  }
}
