package ptahydb.workbench.rules;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import ptahydb.wire.EmbeddingRecords;
import ptahydb.wire.EmbeddingRun;
import ptahydb.wire.EmbeddingSearchResult;
import ptahydb.wire.EmbeddingWriteKind;

/** The calls on a generation's source rows, batches, verification and searches. */
final class EmbeddingRowRules {
  private EmbeddingRowRules() {}

  static void scanRequest(Field request) {
    EmbeddingStorageRules.source(request.between(1, DataRules.MAX_ROWS, "max_rows").at("source"));
    keys(request.at("source"), request.given("after"));
  }

  static void scanReply(Field request, Field page) {
    Field source = request.at("source");
    sourceRows(source, page.atMost((int) request.number("max_rows"), "rows"));
    keys(source, (page.has("done") ? page : page.present("cursor")).given("cursor"));
  }

  static void rereadRequest(Field request) {
    EmbeddingStorageRules.source(request.at("source"));
    keys(
        request.at("source"),
        request.present("keys").atMost(DataRules.MAX_ROWS, "keys").each("keys"));
  }

  static void rereadReply(Field request, Field reply) {
    sourceRows(request.at("source"), reply);
    requested(request, reply.each("rows.key"));
  }

  static void batch(Field request) {
    EmbeddingStorageRules.spec(
        request.all(Syntax.TEXT, "run_id").atMost(DataRules.MAX_ROWS, "keys"));
    keys(request.at("spec.source"), request.each("keys"));
  }

  static void batchState(Field request, Field reply) {
    EmbeddingStateRules.wellFormed(reply)
        .keeps(request, "run_id")
        .all(Syntax.LONG_TEXT, "token")
        .all(Syntax.TEXT, "held.generation")
        .specified("held.kind")
        .ifGiven("run", run -> EmbeddingStateRules.run(run).at("id").echoes(request.at("run_id")));
    requested(request, reply.uniqueBy("held", "key").stream().map(held -> held.at("key")).toList());
  }

  static void commitRequest(Field request) {
    batch(request.all(Syntax.LONG_TEXT, "expected_token"));
    Field run = EmbeddingStateRules.run(request.at("run"));
    run.at("id").echoes(request.at("run_id"));
    run.at("generation_identity").echoes(request.at("spec.generation"));
    requested(request, request.each("writes.key"));
    for (List<Field> set : byKey(request.each("writes"))) {
      for (int ordinal = 0; ordinal < set.size(); ordinal++) {
        Field write = set.get(ordinal).specified("kind").between(ordinal, ordinal, "ordinal");
        write
            .keeps(set.getFirst(), "input_hash", "version", "kind")
            .keeps(request.at("spec"), "generation");
        boolean upsert = write.at("kind").holds(EmbeddingWriteKind.EMBEDDING_WRITE_KIND_UPSERT);
        vector(
            write.optional(Syntax.TEXT, "input_hash", "version"), upsert ? dimension(request) : 0);
        write.must(
            ordinal == 0 || (upsert && request.has("spec.chunked")), "must be alone at its key");
      }
    }
  }

  static void committed(Field request, Field reply) {
    var sent = EmbeddingRecords.newBuilder().addRuns(request.at("run").as(EmbeddingRun.class));
    EmbeddingStateRules.written(Field.root("request", sent.build()), reply);
  }

  static void verificationRequest(Field request) {
    EmbeddingStorageRules.spec(
        request
            .between(1, DataRules.MAX_ROWS, "max_rows")
            .optional(Syntax.LONG_TEXT, "page_token"));
  }

  static void verificationReply(Field request, Field page) {
    Field source = request.at("spec.source");
    DataRules.page(page, request);
    keys(source, byKey(page.each("rows")).stream().map(rows -> rows.getFirst().at("key")).toList());
    for (Field row : page.each("rows")) {
      row.must(row.has("source") || row.has("stored"), "must have a source or a stored side");
      row.ifGiven("source", side -> content(source, side));
      row.ifGiven("stored", EmbeddingStateRules::wellFormed);
    }
  }

  static void searchRequest(Field request) {
    EmbeddingStorageRules.spec(request.between(1, DataRules.MAX_ROWS, "depth"));
    vector(request, dimension(request));
  }

  static void searchReply(Field request, Field reply) {
    if (reply.specified("outcome").at("outcome").holds(EmbeddingSearchResult.Outcome.FAILED)) {
      reply.only("on a failure", "outcome", "message").all(Syntax.SHORT_LINE, "message");
      return;
    }
    reply.absent("on success", "message");
    if (!request.has("spec.target.index_method")) {
      reply.absent("without a declared index", "index_used");
    }
    for (String list : List.of("indexed", "exact")) {
      keys(request.at("spec.source"), reply.atMost((int) request.number("depth"), list).each(list));
    }
  }

  /** The runs of rows with one key, which no later row may have again. */
  private static Collection<List<Field>> byKey(List<Field> rows) {
    SequencedMap<Object, List<Field>> groups = new LinkedHashMap<>();
    for (Field row : rows) {
      Object key = row.at("key").value();
      groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(row);
      row.must(groups.lastEntry().getKey().equals(key), "must be next to the others of its key");
    }
    return groups.values();
  }

  private static void sourceRows(Field source, Field reply) {
    keys(source, reply.each("rows.key"));
    reply.each("rows").forEach(row -> content(source, row));
  }

  private static void content(Field source, Field row) {
    row.optional(Syntax.TEXT, "version")
        .at("fields")
        .answers(
            source.each("input_fields"),
            (field, _) ->
                field.must(field.has("null") || field.has("string_value"), "must be null or text"));
    if (!source.has("version_field")) {
      row.absent("without a version field", "version");
    }
  }

  private static void keys(Field source, List<Field> keys) {
    for (Field key : Field.distinct(keys, Field::value).values()) {
      EmbeddingStateRules.wellFormed(key)
          .at("components")
          .answers(source.each("key_fields"), (_, _) -> {});
    }
  }

  private static void requested(Field request, List<Field> keys) {
    Set<Object> named = request.each("keys").stream().map(Field::value).collect(Collectors.toSet());
    keys.forEach(key -> key.among(named, "a key of the request"));
  }

  private static long dimension(Field request) {
    return request.number("spec.target.dimension");
  }

  private static void vector(Field owner, long dimension) {
    List<?> vector = owner.at("vector").as(List.class);
    owner
        .at("vector")
        .must(
            vector.size() == dimension
                && vector.stream().allMatch(it -> Float.isFinite((Float) it)),
            "must hold " + dimension + " finite numbers");
  }
}
