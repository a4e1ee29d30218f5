package ptahydb.workbench.migrate;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import ptahydb.wire.LookupMetadataTagRequest;
import ptahydb.wire.MetadataPage;
import ptahydb.wire.MetadataReadRequest;
import ptahydb.wire.MetadataResult;
import ptahydb.wire.MetadataScope;
import ptahydb.wire.MetadataTagResult;
import ptahydb.wire.MigrationTagRecord;
import ptahydb.wire.MutateMetadataRequest;
import ptahydb.wire.PrepareMetadataRequest;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReadMetadataPageRequest;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.Host;

/** The migration log, or the tags. */
public record Metadata(Storage storage, MetadataScope scope) {
  private static final int PAGE_RECORDS = 256;

  public void prepare() {
    var request = PrepareMetadataRequest.newBuilder().setScope(scope).setRequestId(Host.randomId());
    Storage.expectApplied(
        "preparing " + scope.getTable(),
        storage.call(ProviderGrpc.getPrepareMetadataMethod(), request.build()).getOutcome());
  }

  public MetadataResult write(Consumer<MutateMetadataRequest.Builder> mutation) {
    var request = MutateMetadataRequest.newBuilder().setScope(scope).setRequestId(Host.randomId());
    mutation.accept(request);
    MetadataResult result = storage.call(ProviderGrpc.getMutateMetadataMethod(), request.build());
    Storage.expectApplied("writing to " + scope.getTable(), result.getOutcome());
    return result;
  }

  public long versionOfTag(String name) {
    var request =
        LookupMetadataTagRequest.newBuilder()
            .setScope(scope)
            .setRequestId(Host.randomId())
            .setName(name);
    MetadataTagResult result =
        storage.call(ProviderGrpc.getLookupMetadataTagMethod(), request.build());
    if (!result.getFound()) {
      throw new Failure("the database has no tag %s", name);
    }
    return result.getRecord().getVersion();
  }

  /** All the pages of one snapshot, joined. */
  public MetadataPage read() {
    var reader = MetadataReadRequest.newBuilder().setScope(scope).setReaderId(Host.randomId());
    Supplier<MetadataReadRequest> request = () -> reader.setRequestId(Host.randomId()).build();
    storage.call(ProviderGrpc.getOpenMetadataReadMethod(), request.get());
    var whole = MetadataPage.newBuilder();
    for (long page = 0; !whole.getComplete(); page++) {
      MetadataPage next =
          storage.call(
              ProviderGrpc.getReadMetadataPageMethod(),
              ReadMetadataPageRequest.newBuilder()
                  .setReader(request.get())
                  .setPage(page)
                  .setMaxRecords(PAGE_RECORDS)
                  .build());
      if (page > 0 && !next.getExists()) {
        throw Failure.rejected("%s goes missing between two pages", scope.getTable());
      }
      whole.mergeFrom(next);
    }
    storage.call(ProviderGrpc.getCloseMetadataReadMethod(), request.get());
    if (repeats(whole.getLogsList(), entry -> List.of(entry.getRunId(), entry.getSequence()))
        || repeats(whole.getTagsList(), MigrationTagRecord::getName)) {
      throw Failure.rejected("two pages of %s hold the same record", scope.getTable());
    }
    return whole.build();
  }

  private static <T> boolean repeats(List<T> records, Function<T, Object> identity) {
    return records.stream().map(identity).distinct().count() < records.size();
  }
}
