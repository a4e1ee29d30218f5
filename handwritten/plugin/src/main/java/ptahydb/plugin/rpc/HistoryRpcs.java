package ptahydb.plugin.rpc;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import ptahydb.database.session.Sessions;
import ptahydb.database.store.Decision;
import ptahydb.database.store.Receipt;
import ptahydb.database.store.RecordKind;
import ptahydb.database.store.RecordStore;
import ptahydb.database.store.Row;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.plugin.wire.StoredRecords;
import ptahydb.wire.HistoryResult;
import ptahydb.wire.HistoryRevision;
import ptahydb.wire.HistoryScope;
import ptahydb.wire.HistorySnapshot;
import ptahydb.wire.MutateHistoryRequest;
import ptahydb.wire.PrepareHistoryRequest;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReadHistoryRequest;

/** ReadHistory, PrepareHistory and MutateHistory. */
public record HistoryRpcs(Sessions sessions, Negotiated negotiated) {
  public void addTo(Routes routes) {
    routes.add(ProviderGrpc.getReadHistoryMethod(), this::read);
    routes.add(ProviderGrpc.getPrepareHistoryMethod(), this::prepare);
    routes.add(ProviderGrpc.getMutateHistoryMethod(), this::mutate);
  }

  private HistorySnapshot read(ReadHistoryRequest request) {
    Requests.requireBound(request.getMaxRevisions(), StoredRecords.MAX_RECORDS);
    Optional<List<HistoryRevision>> revisions =
        store(request.getScope()).all(request.getMaxRevisions());
    return negotiated.fitting(
        HistorySnapshot.newBuilder()
            .setScope(request.getScope())
            .setComplete(true)
            .setExists(revisions.isPresent())
            .addAllRevisions(revisions.orElse(List.of()))
            .build());
  }

  private HistoryResult prepare(PrepareHistoryRequest request) {
    Requests.requireId(request.getRequestId());
    Requests.require(request.getScope().getTransactionId().isEmpty(), "no transaction");
    return result(request.getScope(), request.getRequestId(), store(request.getScope()).prepare());
  }

  private HistoryResult mutate(MutateHistoryRequest request) {
    Requests.requireId(request.getRequestId());
    Requests.require(request.hasExpected() || request.hasReplacement(), "a revision");
    HistoryRevision key = request.hasExpected() ? request.getExpected() : request.getReplacement();
    Consumer<HistoryRevision> check = kind(request.getScope()).check();
    check.accept(key);
    if (request.hasReplacement()) {
      check.accept(request.getReplacement());
      Requests.require(
          request.getReplacement().getVersion().equals(key.getVersion()), "one version");
    }
    return result(
        request.getScope(),
        request.getRequestId(),
        store(request.getScope()).change(key, found -> decide(request, found)));
  }

  private static Decision<HistoryRevision> decide(
      MutateHistoryRequest request, Optional<Row<HistoryRevision>> found) {
    boolean asExpected =
        request.hasExpected()
            ? found.filter(row -> row.holds(request.getExpected())).isPresent()
            : found.isEmpty();
    if (!asExpected) {
      return new Decision.Conflict<>();
    }
    return request.hasReplacement()
        ? new Decision.Put<>(request.getReplacement())
        : new Decision.Remove<>();
  }

  private static HistoryResult result(HistoryScope scope, String requestId, Receipt<?> receipt) {
    return HistoryResult.newBuilder()
        .setScope(scope)
        .setRequestId(requestId)
        .setOutcome(HistoryResult.Outcome.valueOf(receipt.outcome().name()))
        .setMessage(receipt.reason().map(Reason::line).orElse(""))
        .build();
  }

  private RecordStore<HistoryRevision> store(HistoryScope scope) {
    return new RecordStore<>(
        sessions.get(scope.getSessionId()),
        kind(scope),
        scope.getSchema(),
        scope.getTable(),
        scope.getTransactionId());
  }

  private static RecordKind<HistoryRevision> kind(HistoryScope scope) {
    return switch (scope.getFormat()) {
      case NATIVE -> StoredRecords.NATIVE;
      case ATLAS -> StoredRecords.ATLAS;
      case FORMAT_UNSPECIFIED, UNRECOGNIZED ->
          throw Refusal.invalid("the request needs a history format");
    };
  }
}
