package ptahydb.tests.data;

import static java.util.stream.Collectors.joining;

import com.google.protobuf.Message;
import io.grpc.MethodDescriptor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ptahydb.tests.migrations.Calls;
import ptahydb.wire.EmbeddingBatchState;
import ptahydb.wire.EmbeddingKey;
import ptahydb.wire.EmbeddingRun;
import ptahydb.wire.EmbeddingSearchResult;
import ptahydb.wire.EmbeddingSourcePage;
import ptahydb.wire.EmbeddingSpec;
import ptahydb.wire.EmbeddingState;
import ptahydb.wire.EmbeddingStoredRow;
import ptahydb.wire.EmbeddingStructure;
import ptahydb.wire.EmbeddingVerificationPage;
import ptahydb.wire.EmbeddingVerificationRow;
import ptahydb.wire.EmbeddingWriteResult;
import ptahydb.wire.ProviderGrpc;
import ptahydb.workbench.Failure;

/** Ptah's share of one generation's lifecycle, as single calls that are held to the contract. */
final class Inference {
  static final String DOCS =
      "CREATE TABLE `app/docs` (id Int32 NOT NULL, body Utf8, n Int32, PRIMARY KEY (id))";
  static final String SOURCE =
      "table {kind: 'table' schema: '/app' name: 'docs'} key_fields: 'id' input_fields: 'body' ";
  static final String INDEX =
      "index_method: 'vector_kmeans_tree' index_options {key: 'levels' value: '1'} index_options {key: 'clusters' value: '2'}";

  final EmbeddingSpec.Builder spec;
  int batchRows = 2;
  private final Calls calls;

  /** Its column, its run and the generation itself share the name. The rest overrides the spec. */
  Inference(Calls calls, String name, String rest) {
    this.calls = calls;
    spec =
        Calls.parse(
                """
                generation: 'G' source {%s} names {index: 'by_G' ownership_mark: 'table of G' column_comment: 'column of G'}
                target {table {kind: 'table' schema: 'app' name: 'docs'} column: 'G' layout: SOURCE_COLUMNS
                  representation: 'float' metric: COSINE dimension: 2}
                """
                    .replaceAll("G'", name + "'")
                    .formatted(SOURCE),
                EmbeddingSpec.getDefaultInstance())
            .toBuilder()
            .mergeFrom(Calls.parse(rest, EmbeddingSpec.getDefaultInstance()));
  }

  static Inference chunked(Calls calls, String name, String target) {
    return new Inference(
        calls,
        name,
        "chunked: true target {layout: OWN_TABLE table {name: 'chunks'} " + target + "}");
  }

  /** A body is chunks such as "3,4", each of which is its own vector. */
  private static List<String> vectors(String body) {
    return List.of(body.split(" ", -1));
  }

  <Q extends Message, R> R call(MethodDescriptor<Q, R> method, String fields) {
    return calls.call(method, "SESSION spec {" + spec + "} " + fields);
  }

  EmbeddingWriteResult prepareStore() {
    return calls.call(ProviderGrpc.getPrepareEmbeddingStoreMethod(), "SESSION ID");
  }

  EmbeddingWriteResult prepareTarget(String mode) {
    return call(ProviderGrpc.getPrepareEmbeddingTargetMethod(), "ID mode: " + mode);
  }

  /** Each step is one that Ptah may run again. */
  void prepare() {
    applied(prepareStore());
    applied(prepareTarget("CREATE"));
    EmbeddingState state = state("everything {}");
    String name = spec.getGeneration();
    if (state.getRecords().getRunsList().stream().noneMatch(run -> run.getId().equals(name))) {
      applied(
          mutate(
              state,
              """
              generations {identity: 'G' created_at {seconds: 1}}
              runs {id: 'G' generation_identity: 'G' created_at {seconds: 1} updated_at {seconds: 1}}
              """
                  .replace("G", name)));
    }
  }

  EmbeddingState state(String scope) {
    return calls.call(
        ProviderGrpc.getReadEmbeddingStateMethod(),
        "SESSION max_records: 100 scope {" + scope + "}");
  }

  EmbeddingWriteResult mutate(EmbeddingState read, String records) {
    return calls.call(
        ProviderGrpc.getMutateEmbeddingStateMethod(),
        "SESSION ID scope {%s} expected_token: '%s' records {%s}"
            .formatted(read.getScope(), read.getToken(), records));
  }

  EmbeddingRun run() {
    return state("run: '" + spec.getGeneration() + "'").getRecords().getRuns(0);
  }

  /** Resumes at the run's cursor. */
  void backfill() {
    for (EmbeddingRun run = run(); !run.getSnapshotDone(); ) {
      EmbeddingSourcePage page =
          calls.call(
              ProviderGrpc.getScanEmbeddingSourceMethod(),
              "SESSION source {%s} max_rows: %d %s"
                  .formatted(
                      spec.getSource(),
                      batchRows,
                      run.getCursorCount() == 0
                          ? ""
                          : "after {"
                              + EmbeddingKey.newBuilder().addAllComponents(run.getCursorList())
                              + "}"));
      EmbeddingRun.Builder next = run.toBuilder().setSnapshotDone(page.getDone()).clearCursor();
      next.addAllCursor(page.getCursor().getComponentsList())
          .getProgressBuilder()
          .setRowsScanned(run.getProgress().getRowsScanned() + page.getRowsCount());
      Map<EmbeddingKey, String> bodies = new LinkedHashMap<>();
      page.getRowsList()
          .forEach(row -> bodies.put(row.getKey(), row.getFields(0).getStringValue()));
      EmbeddingBatchState read = batchState(bodies.keySet());
      if (!read.getRun().equals(run)) {
        throw new Failure("another worker moved the run");
      }
      run = applied(commit(read, next.build(), bodies)).getWritten().getRuns(0);
    }
  }

  EmbeddingBatchState batchState(Collection<EmbeddingKey> keys) {
    return call(ProviderGrpc.getReadEmbeddingBatchStateMethod(), batch(keys));
  }

  /** An empty body is skipped, and the body "gone" is a tombstone. */
  EmbeddingWriteResult commit(
      EmbeddingBatchState read, EmbeddingRun run, Map<EmbeddingKey, String> bodies) {
    var writes = new StringBuilder();
    bodies.forEach((key, body) -> {
      String kind = Map.of("", "SKIP", "gone", "TOMBSTONE").getOrDefault(body, "UPSERT");
      List<String> vectors = kind.equals("UPSERT") ? vectors(body) : List.of("");
      for (int i = 0; i < (spec.getChunked() ? vectors.size() : 1); i++) {
        writes.append(
            "writes {key {%s} ordinal: %d generation: '%s' input_hash: 'of %s' kind: EMBEDDING_WRITE_KIND_%s vector: [%s]}"
                .formatted(key, i, spec.getGeneration(), body, kind, vectors.get(i)));
      }
    });
    return call(
        ProviderGrpc.getCommitEmbeddingBatchMethod(),
        "ID %s expected_token: '%s' run {%s} %s"
            .formatted(batch(bodies.keySet()), read.getToken(), run, writes));
  }

  EmbeddingWriteResult write(String id, String body) {
    EmbeddingBatchState read = batchState(List.of(key(id)));
    return commit(read, read.getRun(), Map.of(key(id), body));
  }

  static EmbeddingKey key(String... components) {
    return EmbeddingKey.newBuilder().addAllComponents(List.of(components)).build();
  }

  private String batch(Collection<EmbeddingKey> keys) {
    return keys.stream()
        .map(key -> "keys {" + key + "} ")
        .collect(joining("", "run_id: '" + spec.getGeneration() + "' ", ""));
  }

  EmbeddingWriteResult buildIndex() {
    return call(ProviderGrpc.getBuildEmbeddingIndexMethod(), "ID");
  }

  EmbeddingSearchResult search(String vector, int depth) {
    return call(
        ProviderGrpc.getSearchEmbeddingsMethod(), "vector: [" + vector + "] depth: " + depth);
  }

  /** The pages of the walk, each row as its key, its source's body and what is stored. */
  List<List<String>> verification(int maxRows) {
    List<List<String>> pages = new ArrayList<>();
    String token = "";
    do {
      EmbeddingVerificationPage page =
          call(
              ProviderGrpc.getReadEmbeddingVerificationMethod(),
              "max_rows: " + maxRows + " page_token: '" + token + "'");
      pages.add(page.getRowsList().stream().map(Inference::text).toList());
      token = page.getNextPageToken();
    } while (!token.isEmpty());
    return pages;
  }

  private static String text(EmbeddingVerificationRow row) {
    EmbeddingStoredRow stored = row.getStored();
    return String.join(
        "|",
        String.join("/", row.getKey().getComponentsList()),
        row.hasSource() ? Calls.text(row.getSource().getFields(0)) : "-",
        row.hasStored()
            ? "%s#%d x%d"
                .formatted(
                    stored.getKind().name().replaceAll(".*_", ""),
                    stored.getOrdinal(),
                    stored.getDimension())
            : "-");
  }

  /** As Ptah sends it for a retirement: without the column's comment. */
  private String location() {
    return "SESSION location {generation: '%s' table {%s} column: '%s' dimension: 2 names {%s}} "
        .formatted(
            spec.getGeneration(),
            spec.getTarget().getTable(),
            spec.getTarget().getColumn(),
            spec.getNames().toBuilder().clearColumnComment());
  }

  EmbeddingStructure structure() {
    return calls.call(
        ProviderGrpc.getReadEmbeddingStructureMethod(), location() + "count_rows: true");
  }

  EmbeddingWriteResult drop(String storage) {
    return calls.call(
        ProviderGrpc.getDropEmbeddingGenerationMethod(), location() + "ID storage: " + storage);
  }

  /** Stops as Ptah does at any other outcome. */
  static EmbeddingWriteResult applied(EmbeddingWriteResult result) {
    if (result.getOutcome() != EmbeddingWriteResult.Outcome.APPLIED) {
      throw new Failure("%s %s %s", result.getOutcome(), result.getMessage(), result.getRefusal());
    }
    return result;
  }
}
