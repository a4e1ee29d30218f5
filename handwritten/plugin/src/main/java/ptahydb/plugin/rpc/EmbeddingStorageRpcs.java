package ptahydb.plugin.rpc;

import java.util.function.Function;
import ptahydb.database.embedding.GenerationStorage;
import ptahydb.database.embedding.Surveys;
import ptahydb.database.rows.RowSource;
import ptahydb.database.session.Session;
import ptahydb.engine.embedding.Generation;
import ptahydb.engine.embedding.Location;
import ptahydb.engine.embedding.Metric;
import ptahydb.generated.Capability;
import ptahydb.generated.Feature;
import ptahydb.generated.IndexKind;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.plugin.wire.EmbeddingSpecs;
import ptahydb.wire.BuildEmbeddingIndexRequest;
import ptahydb.wire.DescribeEmbeddingTargetRequest;
import ptahydb.wire.DropEmbeddingGenerationRequest;
import ptahydb.wire.EmbeddingMeasurement;
import ptahydb.wire.EmbeddingRelations;
import ptahydb.wire.EmbeddingStructure;
import ptahydb.wire.EmbeddingTargetObjects;
import ptahydb.wire.EmbeddingWriteResult;
import ptahydb.wire.MeasureEmbeddingRequest;
import ptahydb.wire.PrepareEmbeddingTargetRequest;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReadEmbeddingStructureRequest;
import ptahydb.wire.Reference;
import ptahydb.wire.ResolveEmbeddingRelationsRequest;

/** A generation's columns, table and index. */
record EmbeddingStorageRpcs(Function<String, Session> sessions, Negotiated negotiated) {
  private static final String VECTOR_METHOD = IndexKind.VECTOR_KMEANS_TREE.spelling();

  /** How many clusters a search descends into. An application that sets none gets the same. */
  private static final String SEARCH_SETTINGS = "ydb.KMeansTreeSearchTopSize=(server default)";

  void addTo(Routes routes) {
    routes.add(ProviderGrpc.getDescribeEmbeddingTargetMethod(), this::describe);
    routes.add(ProviderGrpc.getResolveEmbeddingRelationsMethod(), this::resolve);
    routes.add(ProviderGrpc.getMeasureEmbeddingMethod(), this::measure);
    routes.add(ProviderGrpc.getPrepareEmbeddingTargetMethod(), this::prepare);
    routes.add(ProviderGrpc.getBuildEmbeddingIndexMethod(), this::build);
    routes.add(ProviderGrpc.getReadEmbeddingStructureMethod(), this::structure);
    routes.add(ProviderGrpc.getDropEmbeddingGenerationMethod(), this::drop);
  }

  private EmbeddingTargetObjects describe(DescribeEmbeddingTargetRequest request) {
    negotiated.require(Feature.EMBEDDINGS_STORE);
    Engines.require(request.getEngine());
    Generation generation = EmbeddingSpecs.unchecked(request.getSpec());
    var reply = EmbeddingTargetObjects.newBuilder();
    try {
      generation
          .validate()
          .index()
          .ifPresent(index ->
              reply
                  .setHasIndex(true)
                  .setIndexMethod(VECTOR_METHOD)
                  .setIndexOperator(Metric.operator(index.options())));
    } catch (Refusal refusal) {
      return reply.setRefusal(EmbeddingWrites.refusal(refusal).orElseThrow(() -> refusal)).build();
    }
    return reply
        .setColumnType(Location.VECTOR.toString())
        .setOwnsTable(generation.ownsTable())
        .build();
  }

  /** YDB has no search path, so only a spelling that is not the plain one needs a look. */
  private EmbeddingRelations resolve(ResolveEmbeddingRelationsRequest request) {
    Session session = sessions.apply(request.getSessionId());
    Requests.requireBound(request.getRelationsCount(), Requests.MAX_ROWS);
    var reply = EmbeddingRelations.newBuilder();
    for (Reference written : request.getRelationsList()) {
      SchemePath path = EmbeddingSpecs.path(written);
      Reference plain =
          written.toBuilder().setSchema(path.directory()).setName(path.name()).build();
      reply.addRelations(
          plain.equals(written) || RowSource.find(session, path).isEmpty() ? written : plain);
    }
    return reply.build();
  }

  private EmbeddingMeasurement measure(MeasureEmbeddingRequest request) {
    Session session = sessions.apply(request.getSessionId());
    Generation generation = EmbeddingSpecs.unchecked(request.getSpec());
    Surveys.Prospect prospect = Surveys.prospect(session, generation);
    return EmbeddingMeasurement.newBuilder()
        .setSourceExists(prospect.sourceExists())
        // Ptah blocks a plan whose table is missing, and preparing creates a generation's own.
        .setTargetTableExists(prospect.tableExists() || generation.ownsTable())
        .setTargetColumnExists(prospect.columnExists())
        .setRowsCounted(prospect.rows().isPresent())
        .setRows(prospect.rows().orElse(0L))
        .putCapabilities("vector_type", true)
        .putCapabilities("vector_index", session.capabilities().has(Capability.VECTOR_INDEXES))
        .setIndexBuildable(buildable(session, generation))
        .addAllRefusals(prospect.obstacles().stream().map(Reason::line).distinct().toList())
        .build();
  }

  private static boolean buildable(Session session, Generation generation) {
    try {
      return generation.index().isEmpty() || session.capabilities().has(Capability.VECTOR_INDEXES);
    } catch (Refusal _) {
      return false;
    }
  }

  private EmbeddingWriteResult prepare(PrepareEmbeddingTargetRequest request) {
    boolean create = request.getMode() == PrepareEmbeddingTargetRequest.Mode.CREATE;
    Requests.require(
        create || request.getMode() == PrepareEmbeddingTargetRequest.Mode.VERIFY, "a mode");
    Session session = sessions.apply(request.getSessionId());
    return EmbeddingWrites.reply(
        request.getRequestId(),
        () -> {
          Generation generation = EmbeddingSpecs.generation(request.getSpec());
          var storage = new GenerationStorage(session, generation.location());
          storage.planPreparation(generation);
          if (!create && storage.hasWork()) {
            throw Refusal.absent(
                "table %s does not hold the generation's storage, or only a part of it",
                generation.location().table());
          }
          return EmbeddingWrites.of(storage.apply());
        });
  }

  private EmbeddingWriteResult build(BuildEmbeddingIndexRequest request) {
    Session session = sessions.apply(request.getSessionId());
    return EmbeddingWrites.reply(
        request.getRequestId(),
        () -> {
          Generation generation = EmbeddingSpecs.generation(request.getSpec());
          var storage = new GenerationStorage(session, generation.location());
          var build =
              EmbeddingWriteResult.IndexOutcome.valueOf(storage.planIndex(generation).name());
          EmbeddingWriteResult.Builder reply = EmbeddingWrites.of(storage.apply());
          return reply.getOutcome() == EmbeddingWriteResult.Outcome.APPLIED
              ? reply.setIndexOutcome(build)
              : reply;
        });
  }

  private EmbeddingStructure structure(ReadEmbeddingStructureRequest request) {
    Session session = sessions.apply(request.getSessionId());
    var reply =
        EmbeddingStructure.newBuilder()
            .setVectorSupport(true)
            .setRowsCounted(request.getCountRows())
            .setSearchSettings(SEARCH_SETTINGS);
    Surveys.structure(
            session, EmbeddingSpecs.location(request.getLocation()), request.getCountRows())
        .ifPresent(table -> {
          reply.setTableExists(true).setRows(table.rows());
          // A String has no width of its own: only an index states one.
          table
              .column()
              .ifPresent(type ->
                  reply
                      .setColumnExists(true)
                      .setColumnType(type.toString())
                      .setDimension(request.getLocation().getDimension()));
          table.index().ifPresent(index -> describe(index, reply));
        });
    return reply.build();
  }

  private static void describe(Surveys.Index index, EmbeddingStructure.Builder reply) {
    reply.setIndexExists(true).setIndexValid(index.ready()).setIndexMethod("GLOBAL");
    index
        .options()
        .ifPresent(options ->
            reply
                .setIndexMethod(VECTOR_METHOD)
                .setIndexOperator(Metric.operator(options))
                .setDimension(options.vectorDimension().map(Number::intValue).orElse(0)));
  }

  private EmbeddingWriteResult drop(DropEmbeddingGenerationRequest request) {
    GenerationStorage.Extent extent =
        switch (request.getStorage()) {
          case INDEX_ONLY, COLUMNS, TABLE ->
              GenerationStorage.Extent.valueOf(request.getStorage().name());
          case STORAGE_UNSPECIFIED, UNRECOGNIZED ->
              throw Refusal.invalid("the request needs the storage to drop");
        };
    Session session = sessions.apply(request.getSessionId());
    return EmbeddingWrites.reply(
        request.getRequestId(),
        () -> {
          var storage =
              new GenerationStorage(session, EmbeddingSpecs.location(request.getLocation()));
          storage.planDrop(extent);
          return EmbeddingWrites.of(storage.apply());
        });
  }
}
