package ptahydb.plugin.rpc;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import ptahydb.database.connection.QueryText;
import ptahydb.database.connection.Results;
import ptahydb.database.embedding.Batches;
import ptahydb.database.embedding.Search;
import ptahydb.database.embedding.SourceRows;
import ptahydb.database.embedding.Verification;
import ptahydb.database.rows.RowPages;
import ptahydb.database.session.PageRoom;
import ptahydb.database.session.Session;
import ptahydb.database.store.RecordStore;
import ptahydb.database.store.StoreTable;
import ptahydb.kernel.Refusal;
import ptahydb.plugin.wire.DataValues;
import ptahydb.plugin.wire.EmbeddingSpecs;
import ptahydb.plugin.wire.StoredRecords;
import ptahydb.wire.CommitEmbeddingBatchRequest;
import ptahydb.wire.DataValue;
import ptahydb.wire.EmbeddingBatchState;
import ptahydb.wire.EmbeddingKey;
import ptahydb.wire.EmbeddingRun;
import ptahydb.wire.EmbeddingSearchResult;
import ptahydb.wire.EmbeddingSourcePage;
import ptahydb.wire.EmbeddingSourceRow;
import ptahydb.wire.EmbeddingSourceRows;
import ptahydb.wire.EmbeddingStoredRow;
import ptahydb.wire.EmbeddingTargetWrite;
import ptahydb.wire.EmbeddingVerificationPage;
import ptahydb.wire.EmbeddingVerificationRow;
import ptahydb.wire.EmbeddingWriteKind;
import ptahydb.wire.EmbeddingWriteResult;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReadEmbeddingBatchStateRequest;
import ptahydb.wire.ReadEmbeddingSourceRowsRequest;
import ptahydb.wire.ReadEmbeddingVerificationRequest;
import ptahydb.wire.ScanEmbeddingSourceRequest;
import ptahydb.wire.SearchEmbeddingsRequest;

/** A generation's source rows, batches, verification and searches. */
record EmbeddingRowRpcs(Function<String, Session> sessions, Negotiated negotiated) {
  /** The words that the state column holds. */
  private static final Map<EmbeddingWriteKind, String> KINDS =
      Map.of(
          EmbeddingWriteKind.EMBEDDING_WRITE_KIND_UPSERT, "upsert",
          EmbeddingWriteKind.EMBEDDING_WRITE_KIND_SKIP, "skip",
          EmbeddingWriteKind.EMBEDDING_WRITE_KIND_TOMBSTONE, Batches.TOMBSTONE);

  void addTo(Routes routes) {
    routes.add(ProviderGrpc.getScanEmbeddingSourceMethod(), this::scan);
    routes.add(ProviderGrpc.getReadEmbeddingSourceRowsMethod(), this::reread);
    routes.add(ProviderGrpc.getReadEmbeddingBatchStateMethod(), this::batchState);
    routes.add(ProviderGrpc.getCommitEmbeddingBatchMethod(), this::commit);
    routes.add(ProviderGrpc.getReadEmbeddingVerificationMethod(), this::verification);
    routes.add(ProviderGrpc.getSearchEmbeddingsMethod(), this::search);
  }

  private EmbeddingSourcePage scan(ScanEmbeddingSourceRequest request) {
    Requests.requireBound(request.getMaxRows(), Requests.MAX_ROWS);
    SourceRows.Stretch stretch =
        new SourceRows(
                sessions.apply(request.getSessionId()), EmbeddingSpecs.source(request.getSource()))
            .after(request.getAfter().getComponentsList(), request.getMaxRows());
    List<EmbeddingSourceRow> page =
        PageRoom.fill(request.getMaxRows(), stretch.rows().stream().map(EmbeddingRowRpcs::row));
    var reply =
        EmbeddingSourcePage.newBuilder()
            .addAllRows(page)
            .setDone(stretch.last() && page.size() == stretch.rows().size());
    return (page.isEmpty() ? reply : reply.setCursor(page.getLast().getKey())).build();
  }

  private EmbeddingSourceRows reread(ReadEmbeddingSourceRowsRequest request) {
    Requests.requireBound(request.getKeysCount(), Requests.MAX_ROWS);
    var reply = EmbeddingSourceRows.newBuilder();
    new SourceRows(
            sessions.apply(request.getSessionId()), EmbeddingSpecs.source(request.getSource()))
        .at(EmbeddingSpecs.keys(request.getKeysList()))
        .forEach(row -> reply.addRows(row(row)));
    return negotiated.fitting(reply.build());
  }

  private static EmbeddingSourceRow row(SourceRows.Keyed row) {
    return EmbeddingSourceRow.newBuilder()
        .setKey(EmbeddingSpecs.key(row.key()))
        .addAllFields(fields(row.content()))
        .setVersion(row.content().version())
        .build();
  }

  private static List<DataValue> fields(SourceRows.Content content) {
    return content.inputs().stream()
        .map(input ->
            input
                .map(it -> DataValue.newBuilder().setStringValue(it).build())
                .orElse(DataValues.NULL))
        .toList();
  }

  private EmbeddingBatchState batchState(ReadEmbeddingBatchStateRequest request) {
    Session session = sessions.apply(request.getSessionId());
    var batches = new Batches(session, EmbeddingSpecs.generation(request.getSpec()));
    return negotiated.fitting(
        state(
            runs(session),
            batches,
            request.getRunId(),
            request.getKeysList(),
            EmbeddingWrites.snapshot(session)));
  }

  private static EmbeddingBatchState state(
      StoreTable<EmbeddingRun> runs,
      Batches batches,
      String runId,
      List<EmbeddingKey> keys,
      Function<QueryText, Results> run) {
    Requests.require(keys.size() <= Requests.MAX_ROWS, "at most 10,000 keys");
    var query = new QueryText();
    var owner = runs.select(query, EmbeddingStateRpcs.run(runId), 1);
    var held = batches.selectHeld(query, EmbeddingSpecs.keys(keys));
    Results results = run.apply(query);
    var state = EmbeddingBatchState.newBuilder().setRunId(runId);
    owner.apply(results).forEach(state::setRun);
    for (Batches.Held row : held.apply(results)) {
      state
          .addHeldBuilder()
          .setKey(EmbeddingSpecs.key(row.key()))
          .setGeneration(row.state().generation())
          .setInputHash(row.state().inputHash())
          .setVersion(row.state().version())
          .setKind(
              kind(row.state())
                  .orElseThrow(() ->
                      Refusal.precondition(
                          "a row of the batch holds a state that Ptah never writes")));
    }
    return state.setToken(EmbeddingWrites.token(state.build())).build();
  }

  private static Optional<EmbeddingWriteKind> kind(Batches.State state) {
    return KINDS.keySet().stream().filter(kind -> state.kind().equals(KINDS.get(kind))).findAny();
  }

  private EmbeddingWriteResult commit(CommitEmbeddingBatchRequest request) {
    Requests.require(request.getRun().getId().equals(request.getRunId()), "the run that it names");
    List<Batches.Write> sets = sets(request);
    Session session = sessions.apply(request.getSessionId());
    return EmbeddingWrites.reply(
        request.getRequestId(),
        () -> {
          StoreTable<EmbeddingRun> runs = runs(session);
          var batches = new Batches(session, EmbeddingSpecs.generation(request.getSpec()));
          Consumer<QueryText> rows = batches.writing(sets);
          return EmbeddingWrites.atomically(
              session,
              (run, writes) -> {
                if (!state(runs, batches, request.getRunId(), request.getKeysList(), run)
                    .getToken()
                    .equals(request.getExpectedToken())) {
                  return Optional.empty();
                }
                rows.accept(writes);
                var reply = EmbeddingWriteResult.newBuilder();
                reply
                    .getWrittenBuilder()
                    .addAllRuns(runs.upsert(writes, List.of(request.getRun())));
                return Optional.of(reply);
              });
        });
  }

  /** A key that the token does not cover would be written uncompared. */
  private static List<Batches.Write> sets(CommitEmbeddingBatchRequest request) {
    Set<EmbeddingKey> unwritten = new HashSet<>(request.getKeysList());
    List<Batches.Write> sets = new ArrayList<>();
    for (EmbeddingTargetWrite write : request.getWritesList()) {
      boolean upsert = write.getKind() == EmbeddingWriteKind.EMBEDDING_WRITE_KIND_UPSERT;
      List<String> key = List.copyOf(write.getKey().getComponentsList());
      if (write.getOrdinal() == 0) {
        Requests.require(
            unwritten.remove(write.getKey())
                && KINDS.containsKey(write.getKind())
                && write.getGeneration().equals(request.getSpec().getGeneration()),
            "for each write a kind, its own generation and a key that was read");
        var state =
            new Batches.State(
                write.getGeneration(),
                write.getInputHash(),
                write.getVersion(),
                requireNonNull(KINDS.get(write.getKind())));
        sets.add(new Batches.Write(key, state, new ArrayList<>()));
      } else {
        Requests.require(
            upsert
                && request.getSpec().getChunked()
                && !sets.isEmpty()
                && sets.getLast().key().equals(key)
                && sets.getLast().vectors().size() == write.getOrdinal(),
            "the chunks of a key together and in order");
      }
      if (upsert) {
        sets.getLast().vectors().add(write.getVectorList());
      }
    }
    return sets;
  }

  private EmbeddingVerificationPage verification(ReadEmbeddingVerificationRequest request) {
    Requests.requireBound(request.getMaxRows(), Requests.MAX_ROWS);
    RowPages.Page<EmbeddingVerificationRow> page =
        new Verification(
                sessions.apply(request.getSessionId()),
                EmbeddingSpecs.generation(request.getSpec()))
            .page(request.getPageToken(), request.getMaxRows(), EmbeddingRowRpcs::rows);
    return EmbeddingVerificationPage.newBuilder()
        .addAllRows(page.rows())
        .setNextPageToken(page.token())
        .setComplete(page.token().isEmpty())
        .build();
  }

  private static List<EmbeddingVerificationRow> rows(Verification.Position position) {
    var row = EmbeddingVerificationRow.newBuilder().setKey(EmbeddingSpecs.key(position.key()));
    position
        .source()
        .ifPresent(it -> row.getSourceBuilder().addAllFields(fields(it)).setVersion(it.version()));
    if (position.stored().isEmpty()) {
      return List.of(row.build());
    }
    return position.stored().stream()
        .map(stored -> {
          var side =
              EmbeddingStoredRow.newBuilder()
                  .setGeneration(stored.state().generation())
                  .setInputHash(stored.state().inputHash())
                  .setVersion(stored.state().version())
                  .setDimension(stored.width())
                  .setOrdinal((int) stored.ordinal());
          kind(stored.state()).ifPresent(side::setKind);
          return row.setStored(side).build();
        })
        .toList();
  }

  private EmbeddingSearchResult search(SearchEmbeddingsRequest request) {
    Requests.requireBound(request.getDepth(), Requests.MAX_ROWS);
    Session session = sessions.apply(request.getSessionId());
    var reply = EmbeddingSearchResult.newBuilder();
    try {
      Search search =
          Search.of(
              session,
              EmbeddingSpecs.generation(request.getSpec()),
              request.getVectorList(),
              request.getDepth());
      search.indexed().forEach(key -> reply.addIndexed(EmbeddingSpecs.key(key)));
      search.exact().forEach(key -> reply.addExact(EmbeddingSpecs.key(key)));
      reply.setOutcome(EmbeddingSearchResult.Outcome.COMPLETED).setIndexUsed(search.indexUsed());
    } catch (Refusal refusal) {
      reply.setOutcome(EmbeddingSearchResult.Outcome.FAILED).setMessage(refusal.reason().line());
    }
    return reply.build();
  }

  private static StoreTable<EmbeddingRun> runs(Session session) {
    return RecordStore.atRoot(session, StoredRecords.RUNS)
        .open()
        .orElseThrow(EmbeddingStateRpcs::unprepared);
  }
}
