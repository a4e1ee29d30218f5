package ptahydb.plugin.rpc;

import static ptahydb.plugin.wire.StoredRecords.isKey;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import ptahydb.database.session.Sessions;
import ptahydb.database.store.Decision;
import ptahydb.database.store.Receipt;
import ptahydb.database.store.RecordStore;
import ptahydb.database.store.Row;
import ptahydb.generated.Feature;
import ptahydb.kernel.Refusal;
import ptahydb.plugin.wire.StoredRecords;
import ptahydb.wire.MutateRepeatableRequest;
import ptahydb.wire.PrepareRepeatablesRequest;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReadRepeatableBodyRequest;
import ptahydb.wire.ReadRepeatablesRequest;
import ptahydb.wire.RepeatableBody;
import ptahydb.wire.RepeatableClaim;
import ptahydb.wire.RepeatableCompletion;
import ptahydb.wire.RepeatableFailure;
import ptahydb.wire.RepeatableResult;
import ptahydb.wire.RepeatableRow;
import ptahydb.wire.RepeatableRow.State;
import ptahydb.wire.RepeatableScope;
import ptahydb.wire.RepeatableSnapshot;

/**
 * The four RPCs of the record of repeatable migrations. A row belongs to the run that claimed it.
 */
public record RepeatableRpcs(Sessions sessions, Negotiated negotiated) {
  private static final int MAX_BODY_BYTES = 2 << 20;

  public void addTo(Routes routes) {
    routes.add(ProviderGrpc.getReadRepeatablesMethod(), this::read);
    routes.add(ProviderGrpc.getPrepareRepeatablesMethod(), this::prepare);
    routes.add(ProviderGrpc.getReadRepeatableBodyMethod(), this::body);
    routes.add(ProviderGrpc.getMutateRepeatableMethod(), this::mutate);
  }

  private RepeatableSnapshot read(ReadRepeatablesRequest request) {
    Requests.requireBound(request.getMaxRows(), StoredRecords.MAX_RECORDS);
    Optional<List<RepeatableRow>> rows = store(request.getScope(), false).all(request.getMaxRows());
    return negotiated.fitting(
        RepeatableSnapshot.newBuilder()
            .setScope(request.getScope())
            .setComplete(true)
            .setExists(rows.isPresent())
            .addAllRows(rows.orElse(List.of()))
            .build());
  }

  private RepeatableResult prepare(PrepareRepeatablesRequest request) {
    Requests.requireId(request.getRequestId());
    return result(
        request.getScope(), request.getRequestId(), store(request.getScope(), false).prepare());
  }

  private RepeatableBody body(ReadRepeatableBodyRequest request) {
    RepeatableRow key = key(request.getIdentity());
    return store(request.getScope(), false)
        .lookUp(
            key,
            row ->
                RepeatableBody.newBuilder()
                    .setFound(true)
                    .setKept(record(row).getBodyKept())
                    .setBody(row.body()))
        .orElseGet(RepeatableBody::newBuilder)
        .setScope(request.getScope())
        .setIdentity(request.getIdentity())
        .build();
  }

  private RepeatableResult mutate(MutateRepeatableRequest request) {
    Requests.requireId(request.getRequestId());
    RecordStore<RepeatableRow> store = store(request.getScope(), request.hasComplete());
    Receipt<RepeatableRow> receipt =
        switch (request.getMutationCase()) {
          case CLAIM -> claim(store, request.getClaim());
          case COMPLETE -> complete(store, request.getComplete());
          case FAIL -> fail(store, request.getFail());
          case REMOVE ->
              store.change(key(request.getRemove().getIdentity()), _ -> new Decision.Remove<>());
          case MUTATION_NOT_SET -> throw Refusal.invalid("the request needs a mutation");
        };
    return result(request.getScope(), request.getRequestId(), receipt).toBuilder()
        .setRemoved(request.hasRemove() && receipt.appliedToARow())
        .build();
  }

  private static Receipt<RepeatableRow> claim(
      RecordStore<RepeatableRow> store, RepeatableClaim claim) {
    Requests.require(
        claim.getInsert() == claim.getExpectedRunId().isEmpty(),
        "either insert or an expected run");
    UnaryOperator<RepeatableRow> claimed =
        row ->
            row.toBuilder()
                .setState(State.RUNNING)
                .setRunId(claim.getRunId())
                .setAttemptChecksum(claim.getAttemptChecksum())
                .setAttemptOrder(claim.getAttemptOrder())
                .setTransactional(claim.getTransactional())
                .setAttemptedAtSeconds(claim.getAttemptedAtSeconds())
                .setAttemptedAtNanos(claim.getAttemptedAtNanos())
                .clearError()
                .build();
    RepeatableRow first = claimed.apply(key(claim.getIdentity()));
    StoredRecords.REPEATABLES.check().accept(first);
    return claim.getInsert()
        ? store.change(
            first,
            found ->
                found.map(RepeatableRpcs::record).isEmpty()
                    ? new Decision.Put<>(first)
                    : new Decision.Conflict<>())
        : ifHeld(
            store,
            first,
            claim.getExpectedRunId(),
            row -> new Decision.Put<>(claimed.apply(row.record()), row.body()));
  }

  private static Receipt<RepeatableRow> complete(
      RecordStore<RepeatableRow> store, RepeatableCompletion completion) {
    Requests.require(
        isKey(completion.getRunId()) && isKey(completion.getChecksum()), "a run and a checksum");
    Requests.require(completion.getBody().size() <= MAX_BODY_BYTES, "a body of at most 2 MiB");
    StoredRecords.needTime(completion.getAppliedAtSeconds(), completion.getAppliedAtNanos());
    return ifHeld(
        store,
        key(completion.getIdentity()),
        completion.getRunId(),
        row -> {
          if (!row.record().getAttemptChecksum().equals(completion.getChecksum())) {
            throw Refusal.precondition("the run claimed other content than it completed");
          }
          RepeatableRow applied =
              row.record().toBuilder()
                  .setState(State.APPLIED)
                  .setChecksum(completion.getChecksum())
                  .setApplied(true)
                  .setAppliedAtSeconds(completion.getAppliedAtSeconds())
                  .setAppliedAtNanos(completion.getAppliedAtNanos())
                  .setBodyKept(true)
                  .clearError()
                  .build();
          return new Decision.Put<>(applied, completion.getBody());
        });
  }

  private static Receipt<RepeatableRow> fail(
      RecordStore<RepeatableRow> store, RepeatableFailure failure) {
    Requests.require(isKey(failure.getRunId()) && isKey(failure.getError()), "a run and an error");
    return ifHeld(
        store,
        key(failure.getIdentity()),
        failure.getRunId(),
        row ->
            new Decision.Put<>(
                row.record().toBuilder()
                    .setState(State.FAILED)
                    .setError(failure.getError())
                    .build(),
                row.body()));
  }

  private static Receipt<RepeatableRow> ifHeld(
      RecordStore<RepeatableRow> store,
      RepeatableRow key,
      String run,
      Function<Row<RepeatableRow>, Decision<RepeatableRow>> decide) {
    return store.change(
        key,
        found ->
            found
                .filter(row -> record(row).getRunId().equals(run))
                .map(decide)
                .orElseGet(Decision.Conflict::new));
  }

  private static RepeatableRow record(Row<RepeatableRow> row) {
    RepeatableRow record = row.record();
    if (row.body().size() > (record.getBodyKept() ? MAX_BODY_BYTES : 0)) {
      throw Refusal.precondition("a stored record has a body that Ptah did not write");
    }
    return record;
  }

  private static RepeatableRow key(String identity) {
    StoredRecords.checkIdentity(identity);
    return RepeatableRow.newBuilder().setIdentity(identity).build();
  }

  private static RepeatableResult result(
      RepeatableScope scope, String requestId, Receipt<RepeatableRow> receipt) {
    var result =
        RepeatableResult.newBuilder()
            .setScope(scope)
            .setRequestId(requestId)
            .setOutcome(RepeatableResult.Outcome.valueOf(receipt.outcome().name()));
    if (receipt.outcome() == Receipt.Outcome.CONFLICT) {
      receipt.found().ifPresent(row -> result.setHolderRunId(row.record().getRunId()));
    }
    return result.build();
  }

  private RecordStore<RepeatableRow> store(RepeatableScope scope, boolean completes) {
    negotiated.require(Feature.SESSIONS_REPEATABLE_RECORD);
    Requests.require(completes || scope.getTransactionId().isEmpty(), "no transaction");
    return new RecordStore<>(
        sessions.get(scope.getSessionId()),
        StoredRecords.REPEATABLES,
        scope.getSchema(),
        scope.getTable(),
        scope.getTransactionId());
  }
}
