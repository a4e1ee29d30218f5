package ptahydb.plugin.rpc;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;

import com.google.protobuf.Message;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ptahydb.database.connection.QueryText;
import ptahydb.database.connection.Results;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.execute.Steps;
import ptahydb.database.session.PageRoom;
import ptahydb.database.session.Session;
import ptahydb.database.store.RecordKind;
import ptahydb.database.store.RecordStore;
import ptahydb.database.store.StoreTable;
import ptahydb.kernel.Refusal;
import ptahydb.plugin.wire.StoredRecords;
import ptahydb.wire.AppendEmbeddingEventRequest;
import ptahydb.wire.EmbeddingEvent;
import ptahydb.wire.EmbeddingEventPage;
import ptahydb.wire.EmbeddingGeneration;
import ptahydb.wire.EmbeddingPointer;
import ptahydb.wire.EmbeddingPointerKey;
import ptahydb.wire.EmbeddingRecords;
import ptahydb.wire.EmbeddingRun;
import ptahydb.wire.EmbeddingState;
import ptahydb.wire.EmbeddingStateScope;
import ptahydb.wire.EmbeddingWriteResult;
import ptahydb.wire.MutateEmbeddingStateRequest;
import ptahydb.wire.PrepareEmbeddingStoreRequest;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReadEmbeddingEventsRequest;
import ptahydb.wire.ReadEmbeddingStateRequest;

/** The run state of {@code ptah inference}, which is stored and compared whole and never read. */
record EmbeddingStateRpcs(Function<String, Session> sessions, Negotiated negotiated) {
  private static final List<RecordKind<?>> KINDS =
      List.of(
          StoredRecords.GENERATIONS,
          StoredRecords.RUNS,
          StoredRecords.EVENTS,
          StoredRecords.POINTERS);

  private record Tables(
      StoreTable<EmbeddingGeneration> generations,
      StoreTable<EmbeddingRun> runs,
      StoreTable<EmbeddingEvent> events,
      StoreTable<EmbeddingPointer> pointers) {}

  /** For each kind of record that a scope covers, the texts that its columns must hold. */
  private record Scope(
      Optional<Map<String, String>> generations,
      Optional<Map<String, String>> runs,
      Optional<Map<String, String>> pointers) {

    static Scope of(EmbeddingStateScope scope) {
      Optional<Map<String, String>> none = Optional.empty();
      Optional<Map<String, String>> all = Optional.of(Map.of());
      EmbeddingPointerKey pointer = scope.getPointer();
      return switch (scope.getScopeCase()) {
        case EVERYTHING -> new Scope(all, all, all);
        case GENERATION ->
            new Scope(Optional.of(Map.of("identity", scope.getGeneration())), none, none);
        case RUN -> new Scope(none, Optional.of(run(scope.getRun())), none);
        case RUNS_OF_GENERATION ->
            new Scope(
                none,
                Optional.of(Map.of("generation_identity", scope.getRunsOfGeneration())),
                none);
        case POINTER ->
            new Scope(
                none,
                none,
                Optional.of(
                    Map.of(
                        "target_schema", pointer.getTargetSchema(),
                        "target_table", pointer.getTargetTable())));
        case SCOPE_NOT_SET -> throw Refusal.invalid("the request needs a scope");
      };
    }

    boolean covers(EmbeddingRecords records) {
      return covers(generations, records.getGenerationsList())
          && covers(runs, records.getRunsList())
          && covers(pointers, records.getPointersList());
    }

    /** These columns have the names of their fields. */
    private static boolean covers(
        Optional<Map<String, String>> texts, List<? extends Message> records) {
      return records.stream()
          .allMatch(record ->
              texts.isPresent()
                  && texts.get().entrySet().stream()
                      .allMatch(text ->
                          record
                              .getField(
                                  record.getDescriptorForType().findFieldByName(text.getKey()))
                              .equals(text.getValue())));
    }
  }

  void addTo(Routes routes) {
    routes.add(ProviderGrpc.getPrepareEmbeddingStoreMethod(), this::prepare);
    routes.add(ProviderGrpc.getReadEmbeddingStateMethod(), this::read);
    routes.add(ProviderGrpc.getMutateEmbeddingStateMethod(), this::mutate);
    routes.add(ProviderGrpc.getAppendEmbeddingEventMethod(), this::append);
    routes.add(ProviderGrpc.getReadEmbeddingEventsMethod(), this::events);
  }

  static Map<String, String> run(String id) {
    return Map.of("id", id);
  }

  static Refusal unprepared() {
    return Refusal.absent("the database has no embedding store, or only a part of one; prepare it");
  }

  private EmbeddingWriteResult prepare(PrepareEmbeddingStoreRequest request) {
    Session session = sessions.apply(request.getSessionId());
    return EmbeddingWrites.reply(
        request.getRequestId(),
        () ->
            EmbeddingWrites.of(
                Steps.inOrder(
                    KINDS.stream()
                        .map(kind -> RecordStore.atRoot(session, kind))
                        .filter(store -> store.open().isEmpty())
                        .<Supplier<WriteOutcome>>map(store -> store::create)
                        .toList())));
  }

  private EmbeddingState read(ReadEmbeddingStateRequest request) {
    Requests.requireBound(request.getMaxRecords(), Requests.MAX_ROWS);
    Scope scope = Scope.of(request.getScope());
    Session session = sessions.apply(request.getSessionId());
    Optional<Tables> tables = tables(session);
    EmbeddingRecords records =
        tables
            .map(
                it -> select(it, scope, request.getMaxRecords(), EmbeddingWrites.snapshot(session)))
            .orElse(EmbeddingRecords.getDefaultInstance());
    return negotiated.fitting(
        EmbeddingState.newBuilder()
            .setScope(request.getScope())
            .setExists(tables.isPresent())
            .setRecords(records)
            .setToken(EmbeddingWrites.token(records))
            .build());
  }

  private static EmbeddingRecords select(
      Tables tables, Scope scope, int limit, Function<QueryText, Results> run) {
    var query = new QueryText();
    var generations =
        scope.generations().map(it -> tables.generations().select(query, it, limit + 1));
    var runs = scope.runs().map(it -> tables.runs().select(query, it, limit + 1));
    var pointers = scope.pointers().map(it -> tables.pointers().select(query, it, limit + 1));
    Results results = run.apply(query);
    var records = EmbeddingRecords.newBuilder();
    generations.ifPresent(it -> records.addAllGenerations(it.apply(results)));
    runs.ifPresent(it -> records.addAllRuns(it.apply(results)));
    pointers.ifPresent(it -> records.addAllPointers(it.apply(results)));
    if (records.getGenerationsCount() + records.getRunsCount() + records.getPointersCount()
        > limit) {
      throw Refusal.precondition("the scope holds more than %s records", number(limit));
    }
    return records.build();
  }

  private EmbeddingWriteResult mutate(MutateEmbeddingStateRequest request) {
    Scope scope = Scope.of(request.getScope());
    EmbeddingRecords records = request.getRecords();
    Requests.require(
        records.getSerializedSize() > 0 && scope.covers(records), "records within its scope");
    return writing(
        request.getSessionId(),
        request.getRequestId(),
        tables ->
            (run, writes) -> {
              if (!EmbeddingWrites.token(select(tables, scope, Requests.MAX_ROWS, run))
                  .equals(request.getExpectedToken())) {
                return Optional.empty();
              }
              var reply = EmbeddingWriteResult.newBuilder();
              reply
                  .getWrittenBuilder()
                  .addAllGenerations(
                      tables.generations().upsert(writes, records.getGenerationsList()))
                  .addAllRuns(tables.runs().upsert(writes, records.getRunsList()))
                  .addAllPointers(tables.pointers().upsert(writes, records.getPointersList()));
              return Optional.of(reply);
            });
  }

  private EmbeddingWriteResult append(AppendEmbeddingEventRequest request) {
    EmbeddingEvent event = request.getEvent();
    return writing(
        request.getSessionId(),
        request.getRequestId(),
        tables ->
            (run, writes) -> {
              var query = new QueryText();
              var owner = tables.runs().select(query, run(event.getRunId()), 1);
              var last = tables.events().selectLast(query, Map.of("run_id", event.getRunId()));
              Results results = run.apply(query);
              if (owner.apply(results).isEmpty()) {
                throw Refusal.absent("the store has no run %s", name(event.getRunId()));
              }
              long sequence =
                  1 + last.apply(results).stream().mapToLong(EmbeddingEvent::getSequence).sum();
              tables
                  .events()
                  .upsert(writes, List.of(event.toBuilder().setSequence(sequence).build()));
              return Optional.of(EmbeddingWriteResult.newBuilder().setSequence(sequence));
            });
  }

  private EmbeddingEventPage events(ReadEmbeddingEventsRequest request) {
    int limit = request.getMaxEvents();
    Requests.requireBound(limit, Requests.MAX_ROWS);
    Session session = sessions.apply(request.getSessionId());
    var reply = EmbeddingEventPage.newBuilder().setRunId(request.getRunId()).setComplete(true);
    tables(session)
        .ifPresent(tables -> {
          var query = new QueryText();
          var owner = tables.runs().select(query, run(request.getRunId()), 1);
          var later =
              tables
                  .events()
                  .selectAfter(
                      query,
                      Map.of("run_id", request.getRunId()),
                      request.getAfterSequence(),
                      limit + 1);
          Results results = EmbeddingWrites.snapshot(session).apply(query);
          if (!owner.apply(results).isEmpty()) {
            List<EmbeddingEvent> events = later.apply(results);
            List<EmbeddingEvent> page = PageRoom.fill(limit, events.stream());
            reply.setExists(true).addAllEvents(page).setComplete(page.size() == events.size());
          }
        });
    return reply.build();
  }

  private EmbeddingWriteResult writing(
      String sessionId, String requestId, Function<Tables, EmbeddingWrites.Work> work) {
    Session session = sessions.apply(sessionId);
    return EmbeddingWrites.reply(
        requestId,
        () ->
            EmbeddingWrites.atomically(
                session, work.apply(tables(session).orElseThrow(EmbeddingStateRpcs::unprepared))));
  }

  /** Nothing if none of them exists. A part of the store is never taken for the whole. */
  private static Optional<Tables> tables(Session session) {
    var generations = RecordStore.atRoot(session, StoredRecords.GENERATIONS).open();
    var runs = RecordStore.atRoot(session, StoredRecords.RUNS).open();
    var events = RecordStore.atRoot(session, StoredRecords.EVENTS).open();
    var pointers = RecordStore.atRoot(session, StoredRecords.POINTERS).open();
    if (Stream.of(generations, runs, events, pointers).allMatch(Optional::isEmpty)) {
      return Optional.empty();
    }
    return Optional.of(
        new Tables(
            generations.orElseThrow(EmbeddingStateRpcs::unprepared),
            runs.orElseThrow(EmbeddingStateRpcs::unprepared),
            events.orElseThrow(EmbeddingStateRpcs::unprepared),
            pointers.orElseThrow(EmbeddingStateRpcs::unprepared)));
  }
}
