package ptahydb.workbench.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import ptahydb.wire.EmbeddingWriteResult;

/** The rules of each RPC of the embedding store. */
record EmbeddingRpcs(Rpcs rpcs) {
  private static final String STORE = "embeddings.store";

  Optional<Rpcs.Rules> rulesOf(String rpc) {
    return Optional.ofNullable(
        switch (rpc) {
          case "DescribeEmbeddingTarget" ->
              rpcs.offline(
                  STORE,
                  (_, request) -> EmbeddingStorageRules.spec(request),
                  (target, reply) -> EmbeddingStorageRules.objects(target.message(), reply));
          case "PrepareEmbeddingStore" -> write(_ -> {}, (_, _) -> {});
          case "ReadEmbeddingState" ->
              read(EmbeddingStateRules::readRequest, EmbeddingStateRules::readReply);
          case "MutateEmbeddingState" ->
              write(
                  EmbeddingStateRules::mutateRequest,
                  (request, reply) -> EmbeddingStateRules.written(request.at("records"), reply),
                  "written");
          case "AppendEmbeddingEvent" ->
              write(
                  EmbeddingStateRules::appendRequest,
                  (_, reply) -> reply.between(1, Long.MAX_VALUE, "sequence"),
                  "sequence");
          case "ReadEmbeddingEvents" ->
              read(EmbeddingStateRules::eventsRequest, EmbeddingStateRules::eventsReply);
          case "ResolveEmbeddingRelations" ->
              read(EmbeddingStorageRules::relationsRequest, EmbeddingStorageRules::relationsReply);
          case "MeasureEmbedding" ->
              read(
                  EmbeddingStorageRules::spec,
                  (_, reply) -> EmbeddingStorageRules.measurement(reply));
          case "PrepareEmbeddingTarget" ->
              write(request -> EmbeddingStorageRules.spec(request.specified("mode")), (_, _) -> {});
          case "BuildEmbeddingIndex" ->
              write(EmbeddingStorageRules::spec, EmbeddingStorageRules::built, "index_outcome");
          case "ReadEmbeddingStructure" ->
              read(EmbeddingStorageRules::location, EmbeddingStorageRules::structure);
          case "DropEmbeddingGeneration" -> write(EmbeddingStorageRules::dropRequest, (_, _) -> {});
          case "ScanEmbeddingSource" ->
              read(EmbeddingRowRules::scanRequest, EmbeddingRowRules::scanReply);
          case "ReadEmbeddingSourceRows" ->
              read(EmbeddingRowRules::rereadRequest, EmbeddingRowRules::rereadReply);
          case "ReadEmbeddingBatchState" ->
              read(EmbeddingRowRules::batch, EmbeddingRowRules::batchState);
          case "CommitEmbeddingBatch" ->
              write(EmbeddingRowRules::commitRequest, EmbeddingRowRules::committed, "written");
          case "ReadEmbeddingVerification" ->
              read(EmbeddingRowRules::verificationRequest, EmbeddingRowRules::verificationReply);
          case "SearchEmbeddings" ->
              read(EmbeddingRowRules::searchRequest, EmbeddingRowRules::searchReply);
          default -> null;
        });
  }

  /** The rules of a reply get the request, and then the reply. */
  private Rpcs.Rules read(Consumer<Field> request, BiConsumer<Field, Field> reply) {
    return rpcs.inSession(
        STORE,
        "session_id",
        (_, sent) -> request.accept(sent),
        (target, answer) -> reply.accept(target.message(), answer));
  }

  /** The payload is the one field that an applied write must answer with, if there is one. */
  private Rpcs.Rules write(
      Consumer<Field> request, BiConsumer<Field, Field> applied, String... payload) {
    return read(
        sent -> request.accept(sent.present("request_id")),
        (sent, reply) -> {
          reply
              .keeps(sent, "request_id")
              .specified("outcome")
              .optional(Syntax.SHORT_LINE, "message");
          EmbeddingWriteResult.Outcome outcome = reply.as(EmbeddingWriteResult.class).getOutcome();
          List<String> allowed = new ArrayList<>(List.of("request_id", "outcome", "message"));
          switch (outcome) {
            case APPLIED -> {
              allowed.addAll(List.of(payload));
              applied.accept(sent, reply.present(payload));
            }
            case REFUSED -> {
              allowed.add("refusal");
              EmbeddingStorageRules.refusal(reply.present("refusal").at("refusal"));
            }
            case CONFLICT ->
                reply.at("outcome").must(sent.defines("expected_token"), "must not be a conflict");
            case NOT_APPLIED -> reply.present("message");
            case UNKNOWN, UNRECOGNIZED -> {}
          }
          reply.only("with the outcome " + outcome, allowed.toArray(String[]::new));
        });
  }
}
