package ptahydb.workbench.migrate;

import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import ptahydb.wire.HistoryRevision;
import ptahydb.wire.HistoryScope;
import ptahydb.wire.MutateHistoryRequest;
import ptahydb.wire.PrepareHistoryRequest;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReadHistoryRequest;
import ptahydb.workbench.host.Host;

/**
 * The revision table, in Ptah's native format.
 *
 * @param transaction the transaction that its calls join, or an empty string
 */
public record History(Storage storage, String transaction) {

  History in(String id) {
    return new History(storage, id);
  }

  void prepare() {
    var request =
        PrepareHistoryRequest.newBuilder().setScope(scope()).setRequestId(Host.randomId());
    Storage.expectApplied(
        "preparing the revision table",
        storage.call(ProviderGrpc.getPrepareHistoryMethod(), request.build()).getOutcome());
  }

  /** The revisions by version. */
  public NavigableMap<Long, HistoryRevision> read() {
    var request =
        ReadHistoryRequest.newBuilder().setScope(scope()).setMaxRevisions(Storage.MAX_ROWS);
    NavigableMap<Long, HistoryRevision> revisions = new TreeMap<>();
    storage
        .call(ProviderGrpc.getReadHistoryMethod(), request.build())
        .getRevisionsList()
        .forEach(revision -> revisions.put(Long.valueOf(revision.getVersion()), revision));
    return revisions;
  }

  /** The newest version that is applied whole, or 0. */
  public long currentVersion() {
    return read().reversed().values().stream()
        .filter(revision -> revision.getState() == HistoryRevision.State.APPLIED)
        .findFirst()
        .map(revision -> Long.valueOf(revision.getVersion()))
        .orElse(0L);
  }

  /**
   * Changes a revision, or makes it. It is read first because a store may keep less of a time than
   * it was given, and a write must expect exactly what is kept.
   */
  public void update(long version, Consumer<HistoryRevision.Builder> change) {
    MutateHistoryRequest.Builder request = expecting(version);
    change.accept(
        request
            .getReplacementBuilder()
            .mergeFrom(request.getExpected())
            .setVersion(Long.toString(version)));
    send(version, request);
  }

  void delete(long version) {
    send(version, expecting(version));
  }

  private MutateHistoryRequest.Builder expecting(long version) {
    var request = MutateHistoryRequest.newBuilder().setScope(scope()).setRequestId(Host.randomId());
    Optional.ofNullable(read().get(version)).ifPresent(request::setExpected);
    return request;
  }

  private void send(long version, MutateHistoryRequest.Builder request) {
    Storage.expectApplied(
        "writing revision " + version,
        storage.call(ProviderGrpc.getMutateHistoryMethod(), request.build()).getOutcome());
  }

  private HistoryScope scope() {
    return HistoryScope.newBuilder()
        .setSessionId(storage.session().id())
        .setTransactionId(transaction)
        .setSchema(storage.schema())
        .setTable(storage.table())
        .setFormat(HistoryScope.Format.NATIVE)
        .build();
  }
}
