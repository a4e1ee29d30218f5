package ptahydb.plugin.rpc;

import com.google.protobuf.Message;
import ptahydb.database.session.Readers;
import ptahydb.database.session.Sessions;
import ptahydb.database.store.Decision;
import ptahydb.database.store.Receipt;
import ptahydb.database.store.RecordKind;
import ptahydb.database.store.RecordStore;
import ptahydb.database.store.Row;
import ptahydb.generated.Feature;
import ptahydb.generated.Store;
import ptahydb.kernel.Refusal;
import ptahydb.plugin.wire.StoredRecords;
import ptahydb.wire.LookupMetadataTagRequest;
import ptahydb.wire.MetadataPage;
import ptahydb.wire.MetadataReadRequest;
import ptahydb.wire.MetadataReadResult;
import ptahydb.wire.MetadataResult;
import ptahydb.wire.MetadataScope;
import ptahydb.wire.MetadataScope.Kind;
import ptahydb.wire.MetadataTagResult;
import ptahydb.wire.MigrationLogRecord;
import ptahydb.wire.MigrationTagRecord;
import ptahydb.wire.MutateMetadataRequest;
import ptahydb.wire.PrepareMetadataRequest;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReadMetadataPageRequest;

/** The six RPCs of the migration log and the tags. */
public record MetadataRpcs(Sessions sessions, Negotiated negotiated) {
  private static final int MAX_PAGE_RECORDS = 256;
  private static final int MAX_RECORDS = 1_000_000;

  public void addTo(Routes routes) {
    routes.add(ProviderGrpc.getPrepareMetadataMethod(), this::prepare);
    routes.add(ProviderGrpc.getMutateMetadataMethod(), this::mutate);
    routes.add(ProviderGrpc.getLookupMetadataTagMethod(), this::lookUp);
    routes.add(ProviderGrpc.getOpenMetadataReadMethod(), this::open);
    routes.add(ProviderGrpc.getReadMetadataPageMethod(), this::page);
    routes.add(ProviderGrpc.getCloseMetadataReadMethod(), this::close);
  }

  private MetadataResult prepare(PrepareMetadataRequest request) {
    Requests.requireId(request.getRequestId());
    return result(request.getScope(), request.getRequestId(), store(request.getScope()).prepare())
        .build();
  }

  private MetadataResult mutate(MutateMetadataRequest request) {
    Requests.requireId(request.getRequestId());
    MetadataScope scope = request.getScope();
    Receipt<?> receipt =
        switch (request.getMutationCase()) {
          case APPEND_LOG -> {
            StoredRecords.LOG.check().accept(request.getAppendLog());
            requireKnownToHost(request.getAppendLog());
            yield store(scope, StoredRecords.LOG).append(request.getAppendLog());
          }
          case PUT_TAG -> {
            StoredRecords.TAGS.check().accept(request.getPutTag());
            yield changeTag(scope, request.getPutTag(), new Decision.Put<>(request.getPutTag()));
          }
          case DELETE_TAG ->
              changeTag(scope, named(request.getDeleteTag()), new Decision.Remove<>());
          case MUTATION_NOT_SET -> throw Refusal.invalid("the request needs a mutation");
        };
    return result(scope, request.getRequestId(), receipt)
        .setDeleted(request.hasDeleteTag() && receipt.appliedToARow())
        .build();
  }

  private Receipt<?> changeTag(
      MetadataScope scope, MigrationTagRecord key, Decision<MigrationTagRecord> decision) {
    return store(scope, StoredRecords.TAGS)
        .change(
            key,
            found -> {
              // A record that cannot be read may be a newer provider's, and is not overwritten.
              var _ = found.map(Row::record);
              return decision;
            });
  }

  private MetadataTagResult lookUp(LookupMetadataTagRequest request) {
    Requests.requireId(request.getRequestId());
    MigrationTagRecord key = named(request.getName());
    var reply =
        MetadataTagResult.newBuilder()
            .setScope(request.getScope())
            .setRequestId(request.getRequestId());
    store(request.getScope(), StoredRecords.TAGS)
        .lookUp(key, Row::record)
        .ifPresent(tag -> reply.setFound(true).setRecord(tag));
    return reply.build();
  }

  private MetadataReadResult open(MetadataReadRequest request) {
    MetadataReadResult receipt = receipt(request);
    MetadataScope scope = request.getScope();
    RecordStore<?> store = store(scope);
    readers(scope)
        .open(
            request.getReaderId(),
            () -> Readers.Snapshot.of(scope, scope.getTransactionId(), store.all(MAX_RECORDS)));
    return receipt;
  }

  private MetadataPage page(ReadMetadataPageRequest request) {
    MetadataReadRequest reader = request.getReader();
    var reply = MetadataPage.newBuilder().setReader(receipt(reader)).setPage(request.getPage());
    Requests.requireBound(request.getMaxRecords(), MAX_PAGE_RECORDS);
    Readers.Page page =
        readers(reader.getScope())
            .page(
                reader.getReaderId(),
                reader.getScope(),
                request.getPage(),
                request.getMaxRecords());
    if (page.items().isEmpty() && !page.last()) {
      throw Refusal.precondition("the first record is larger than a page");
    }
    for (Message item : page.items()) {
      if (item instanceof MigrationLogRecord entry) {
        requireKnownToHost(entry);
        reply.addLogs(entry);
      } else {
        reply.addTags((MigrationTagRecord) item);
      }
    }
    return reply.setExists(page.exists()).setComplete(page.last()).build();
  }

  private MetadataReadResult close(MetadataReadRequest request) {
    MetadataReadResult receipt = receipt(request);
    sessions
        .getEvenIfClosed(request.getScope().getSessionId())
        .readers()
        .close(request.getReaderId());
    return receipt;
  }

  private void requireKnownToHost(MigrationLogRecord entry) {
    if (!entry.getRepeatable().isEmpty()
        && !negotiated.has(Feature.SESSIONS_REPEATABLE_RECORD.key())) {
      throw Refusal.precondition(
          "a log entry is about a repeatable migration, which this Ptah does not know; upgrade Ptah");
    }
  }

  private static MigrationTagRecord named(String tag) {
    Requests.require(StoredRecords.isKey(tag), "the name of a tag");
    return MigrationTagRecord.newBuilder().setName(tag).build();
  }

  private static MetadataReadResult receipt(MetadataReadRequest request) {
    Requests.requireId(request.getRequestId());
    Requests.require(!request.getReaderId().isEmpty(), "a reader id");
    return MetadataReadResult.newBuilder()
        .setScope(request.getScope())
        .setReaderId(request.getReaderId())
        .setRequestId(request.getRequestId())
        .build();
  }

  private static MetadataResult.Builder result(
      MetadataScope scope, String requestId, Receipt<?> receipt) {
    return MetadataResult.newBuilder()
        .setScope(scope)
        .setRequestId(requestId)
        .setOutcome(
            switch (receipt.outcome()) {
              case APPLIED -> MetadataResult.Outcome.APPLIED;
              case CONFLICT, REFUSED -> MetadataResult.Outcome.REJECTED;
              case UNKNOWN -> MetadataResult.Outcome.UNKNOWN;
            });
  }

  private Readers readers(MetadataScope scope) {
    return sessions.get(scope.getSessionId()).readers();
  }

  private RecordStore<?> store(MetadataScope scope) {
    return scope.getKind() == Kind.LOG
        ? store(scope, StoredRecords.LOG)
        : store(scope, StoredRecords.TAGS);
  }

  private <M extends Message> RecordStore<M> store(MetadataScope scope, RecordKind<M> kind) {
    boolean log = kind.store() == Store.LOG;
    Requests.require(scope.getKind() == (log ? Kind.LOG : Kind.TAGS), "a scope of the right kind");
    Requests.require(!log || scope.getTransactionId().isEmpty(), "no transaction for the log");
    return new RecordStore<>(
        sessions.get(scope.getSessionId()),
        kind,
        scope.getSchema(),
        scope.getTable(),
        scope.getTransactionId());
  }
}
