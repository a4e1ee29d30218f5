package ptahydb.tests.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.tests.data.Inference.applied;
import static ptahydb.tests.data.Inference.key;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ptahydb.sandbox.fault.Fault;
import ptahydb.tests.harness.Host;
import ptahydb.tests.harness.Outcome;
import ptahydb.tests.migrations.Bench;
import ptahydb.tests.migrations.Calls;
import ptahydb.wire.EmbeddingHeldTarget;
import ptahydb.wire.EmbeddingKey;
import ptahydb.wire.EmbeddingMeasurement;
import ptahydb.wire.EmbeddingRecords;
import ptahydb.wire.EmbeddingRefusal.Reason;
import ptahydb.wire.EmbeddingSearchResult;
import ptahydb.wire.EmbeddingSource;
import ptahydb.wire.EmbeddingStructure;
import ptahydb.wire.EmbeddingTargetObjects;
import ptahydb.wire.EmbeddingWriteResult;
import ptahydb.wire.EmbeddingWriteResult.IndexOutcome;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.Reference;

/** Generations from their preparation to their retirement, and what protects the user's data. */
class EmbeddingLifecycleTest {
  private static final String ROWS =
      """
      INSERT INTO `app/docs` (id, body, n) VALUES (1, '1,-2.5'u, 1), (2, '0,1 9,0 8,1'u, 1),
        (3, NULL, 1), (10, '5,5'u, 1), (11, '1,0'u, NULL)
      """;
  private static final String POINTER = "pointer {target_schema: 'app' target_table: 'docs'}";

  @AutoClose private final Bench bench = new Bench();
  @AutoClose private final Calls calls = new Calls(bench);

  @BeforeEach
  void createSource() {
    calls.apply(Inference.DOCS);
    calls.apply(ROWS);
  }

  @Test
  void twoGenerationsArePreparedFilledIndexedSearchedSwitchedAndDropped() {
    var one =
        new Inference(
            calls, "one", "source {filter: 'n > 0 -- kept'} target {" + Inference.INDEX + "}");
    var two = Inference.chunked(calls, "two", "metric: INNER_PRODUCT " + Inference.INDEX);

    assertThat(one.call(ProviderGrpc.getMeasureEmbeddingMethod(), ""))
        .isEqualTo(
            Calls.parse(
                """
                source_exists: true target_table_exists: true rows_counted: true rows: 4 index_buildable: true
                capabilities {key: 'vector_type' value: true} capabilities {key: 'vector_index' value: true}
                """,
                EmbeddingMeasurement.getDefaultInstance()));
    for (Inference generation : List.of(one, two)) {
      assertThat(generation.prepareTarget("VERIFY").getRefusal().getReason())
          .isEqualTo(Reason.ABSENT);
      generation.prepare();
      applied(generation.prepareTarget("VERIFY"));
      generation.backfill();
      assertThat(generation.search("1,0", 1).getIndexUsed()).isFalse();
      assertThat(Stream.generate(() -> applied(generation.buildIndex()).getIndexOutcome()).limit(2))
          .containsExactly(IndexOutcome.BUILT, IndexOutcome.ALREADY_VALID);
    }

    assertThat(
            calls.rows(
                "SELECT id, one, one_generation, one_source_version, one_state FROM `app/docs` WHERE id IN (1, 3, 11)"))
        .containsExactly(
            "1|0000803f000020c001|one|NULL|upsert",
            "3|NULL|one|NULL|skip",
            "11|NULL|NULL|NULL|NULL");
    assertThat(one.verification(10))
        .containsExactly(
            List.of(
                "1|1,-2.5|UPSERT#0 x2",
                "2|0,1 9,0 8,1|UPSERT#0 x2",
                "3|NULL|SKIP#0 x0",
                "10|5,5|UPSERT#0 x2"));
    assertThat(two.structure())
        .isEqualTo(
            Calls.parse(
                """
                table_exists: true column_exists: true column_type: 'String' dimension: 2 index_exists: true
                index_valid: true index_method: 'vector_kmeans_tree' index_operator: 'similarity=inner_product'
                vector_support: true rows_counted: true rows: 7
                search_settings: 'ydb.KMeansTreeSearchTopSize=(server default)'
                """,
                EmbeddingStructure.getDefaultInstance()));
    for (var search :
        Map.of(one, List.of(key("10"), key("1")), two, List.of(key("2"), key("10"))).entrySet()) {
      EmbeddingSearchResult found = search.getKey().search("1,0", 2);
      assertThat(found.getIndexUsed()).as("%s", found).isTrue();
      assertThat(found.getIndexedList())
          .isEqualTo(found.getExactList())
          .isEqualTo(search.getValue());
      assertThat(bench.sent("VIEW `by_" + search.getKey().spec.getGeneration() + "`")).isPositive();
    }

    for (String switching :
        List.of("'one'", "'two' previous_generation: 'one'", "'one' previous_generation: 'two'")) {
      String pointer =
          "pointers {target_schema: 'app' target_table: 'docs' cut_over_at {seconds: 5} active_generation: "
              + switching
              + "}";
      applied(one.mutate(one.state(POINTER), pointer));
      assertThat(one.state(POINTER).getRecords())
          .isEqualTo(Calls.parse(pointer, EmbeddingRecords.getDefaultInstance()));
    }

    for (int again = 0; again < 2; again++) {
      applied(two.drop("TABLE"));
      applied(one.drop("COLUMNS"));
    }
    assertThat(two.structure().getTableExists()).isFalse();
    assertThat(calls.rows("SELECT * FROM `app/docs` WHERE id = 10")).containsExactly("5,5|10|1");
    assertThat(calls.inspect().getCommonObjects().getCommentsList()).isEmpty();
  }

  @Test
  void noPlanDropsTheRunStateOrTheSeedLedger(@TempDir Path files) throws IOException {
    var one = new Inference(calls, "one", "");
    one.prepare();
    calls.call(
        ProviderGrpc.getRecordSeedMethod(),
        "SESSION ID seed {path: 'a' filename: 'a' checksum: '" + "c".repeat(64) + "'}");

    assertThat(apply(files, Bench.table("t")).statements())
        .filteredOn(statement -> !statement.startsWith("CREATE"))
        .containsExactly("DROP TABLE `app/docs`;");
    assertThat(one.run().getId()).isEqualTo("one");
    assertThat(calls.rows("SELECT seed_path FROM schema_seeds")).containsExactly("a");
  }

  @Test
  void noPlanDropsWhatAGenerationStores(@TempDir Path files) throws IOException {
    var one = new Inference(calls, "one", "target {" + Inference.INDEX + "}");
    var two = Inference.chunked(calls, "two", "");
    one.prepare();
    one.backfill();
    applied(one.buildIndex());
    two.prepare();
    String declared =
        Inference.DOCS.replace(
            "PRIMARY",
            "one String, one_generation Utf8, one_input_hash Utf8, one_source_version Utf8, one_state Utf8, PRIMARY");
    String rekeyed = Inference.DOCS.replace("(id)", "(id, n)");
    String chunks = "--exclude=app.chunks";
    String indexed =
        declared.replace(
            "PRIMARY",
            "INDEX by_one GLOBAL USING vector_kmeans_tree ON (one) WITH (distance = cosine, vector_type = float, vector_dimension = 2, levels = 1, clusters = 2), PRIMARY");

    assertThat(apply(files, Inference.DOCS, chunks).err())
        .contains("embedding generation", "drop column \"one\"", "\"one_state\"", "\"by_one\"");
    assertThat(apply(files, rekeyed, chunks, "--allow-table-rebuild").err())
        .contains("drop column \"one\"");
    assertThat(apply(files, Inference.DOCS, chunks, "--exclude=app.docs.one").err())
        .contains("drop column \"one_generation\"");
    assertThat(apply(files, declared, chunks).err()).contains("drop index \"by_one\"");
    assertThat(apply(files, indexed).err()).contains("chunks", "drop the table");
    assertThat(apply(files, Inference.DOCS, chunks, "--exclude=app.docs").statements()).isEmpty();
    assertThat(apply(files, indexed, chunks).statements())
        .singleElement()
        .asString()
        .startsWith("COMMENT ON COLUMN");
    assertThat(one.search("1,0", 1).getIndexedList()).containsExactly(key("11"));
    assertThat(two.structure().getTableExists()).isTrue();
  }

  private Outcome apply(Path files, String schema, String... flags) throws IOException {
    Path file = Files.writeString(files.resolve("schema.yql"), schema + ";");
    return Host.runWorkbench(
        Stream.concat(
                Stream.of(
                    "schema",
                    "apply",
                    "--auto-approve",
                    "--schema-file=" + file,
                    "--db-url=" + bench.sandbox.url()),
                Stream.of(flags))
            .toList());
  }

  @Test
  void aBatchMakesEachKeysRowsItsSetAndTheWalkKeepsThemTogether() {
    var two = Inference.chunked(calls, "two", "");
    var one = new Inference(calls, "one", "");
    one.prepare();
    two.prepare();
    two.backfill();
    calls.apply(
        "DELETE FROM `app/docs` WHERE id = 10; INSERT INTO `app/docs` (id, body) VALUES (4, 'new'u)");

    assertThat(two.verification(3))
        .containsExactly(
            List.of("1|1,-2.5|UPSERT#0 x2"),
            IntStream.range(0, 3).mapToObj(i -> "2|0,1 9,0 8,1|UPSERT#" + i + " x2").toList(),
            List.of("3|NULL|SKIP#0 x0", "4|new|-", "10|-|UPSERT#0 x2"),
            List.of("11|1,0|UPSERT#0 x2"));
    assertThatThrownBy(() -> two.verification(2)).hasMessageContaining("chunks of one key");

    applied(two.write("2", "7,7"));
    applied(two.write("1", "gone"));
    applied(two.write("99", "7,7"));
    applied(one.write("1", "gone"));
    applied(one.write("99", "7,7"));

    assertThat(
            calls.rows(
                "SELECT id, two_chunk_ordinal, two_input_hash FROM `app/chunks` WHERE id IN (1, 2, 99)"))
        .containsExactly("2|0|of 7,7");
    assertThat(calls.rows("SELECT id, one_state FROM `app/docs` WHERE one_generation IS NOT NULL"))
        .containsExactly("1|tombstone");
    assertThat(two.batchState(List.of(key("02"), key("1"))).getHeldList())
        .extracting(EmbeddingHeldTarget::getKey)
        .containsExactly(key("02"));
  }

  @Test
  void aKeyOfSeveralTypesTravelsAsYdbsText() {
    calls.apply(
        "CREATE TABLE notes (at Timestamp, u Uuid NOT NULL, body String, v Uint64, PRIMARY KEY (at, u))");
    String uuid = "00112233-4455-6677-8899-aabbccddeef";
    for (int i = 0; i < 3; i++) {
      calls.apply(
          "INSERT INTO notes (at, u, body, v) VALUES (Timestamp('2026-01-02T03:04:05.5Z'), Uuid('%s%d'), '1,%d', 18446744073709551615ul)"
              .formatted(uuid, i, i));
    }
    var notes = Inference.chunked(calls, "g", "metric: L2");
    notes.spec.setSource(
        Calls.parse(
            "table {kind: 'table' name: 'notes'} key_fields: ['at', 'u'] input_fields: 'body' version_field: 'v'",
            EmbeddingSource.getDefaultInstance()));
    notes.prepare();
    notes.backfill();
    EmbeddingKey last = key("2026-01-02T03:04:05.500000Z", uuid + 2);

    assertThat(notes.search("1,9", 1).getExactList()).containsExactly(last);
    assertThat(notes.verification(2)).hasSize(2);
    assertThat(
            calls
                .call(
                    ProviderGrpc.getReadEmbeddingSourceRowsMethod(),
                    "SESSION source {%s} keys {%s} keys {%s}"
                        .formatted(notes.spec.getSource(), last, key("2026-01-03", uuid + 2)))
                .getRowsList())
        .extracting(row -> row.getKey().equals(last) + " " + row.getVersion())
        .containsExactly("true 18446744073709551615");

    calls.apply("INSERT INTO notes (at, u) VALUES (NULL, Uuid('" + uuid + "0'))");
    assertThatThrownBy(() -> notes.verification(9)).hasMessageContaining("\"at\" is NULL");
  }

  @Test
  void storageThatIsNotTheGenerationsIsNeitherAdoptedNorDropped() {
    var one = new Inference(calls, "one", "target {" + Inference.INDEX + "}");
    one.prepare();
    one.backfill();
    one.buildIndex();
    calls.apply("ALTER TABLE `app/docs` ADD COLUMN photo String");
    calls.apply("UPDATE `app/docs` SET photo = 'mine' WHERE id = 1");
    String chunks =
        "CREATE TABLE `app/chunks` (id Int32 NOT NULL, two_chunk_ordinal Int64 NOT NULL, two String, two_generation Utf8, two_input_hash Utf8, two_source_version Utf8, two_state Utf8, PRIMARY KEY (id, two_chunk_ordinal))";
    calls.apply(chunks);
    calls.apply("INSERT INTO `app/chunks` (id, two_chunk_ordinal) VALUES (1, 0)");
    var two = Inference.chunked(calls, "two", "");
    int writes = bench.controls.applied().size();

    assertThat(
            Stream.of("one", "photo", "n")
                .map(column ->
                    new Inference(
                        calls,
                        "other",
                        "names {index: 'by_" + column + "'} target {column: '" + column + "'}"))
                .flatMap(other -> Stream.of(other.prepareTarget("CREATE"), other.drop("COLUMNS"))))
        .allMatch(result -> result.getRefusal().getReason() == Reason.NOT_OWNED);
    assertThat(List.of(two.prepareTarget("CREATE"), two.drop("TABLE"), one.drop("TABLE")))
        .allMatch(result -> result.getRefusal().getReason() == Reason.NOT_OWNED);
    assertThat(bench.controls.applied()).hasSize(writes);

    calls.apply("DELETE FROM `app/chunks`");
    applied(two.prepareTarget("CREATE"));
    applied(two.drop("TABLE"));
    applied(one.drop("INDEX_ONLY"));
    assertThat(one.structure()).matches(held -> held.getColumnExists() && !held.getIndexExists());
  }

  @Test
  void aSpecificationThatYdbCannotHoldIsRefusedByItsCause() {
    String indexed =
        "target {index_method: 'vector_kmeans_tree' index_options {key: 'levels' value: '1'} ";
    Map.of(
            "target {representation: 'halfvec'}",
            "UNSUPPORTED.*halfvec",
            "target {index_method: 'hnsw'}",
            "UNSUPPORTED.*hnsw",
            indexed + "}",
            "INVALID.*clusters",
            indexed + "index_options {key: 'm' value: '16'}}",
            "UNSUPPORTED.*not .*m",
            "target {dimension: 20000 " + Inference.INDEX + "}",
            "INVALID.*16384",
            "target {layout: OWN_TABLE}",
            "INVALID.*its source",
            "target {column: 'body'}",
            "INVALID.*which it reads",
            "source {filter: 'true) OR (true'}",
            "INVALID.*one YQL expression",
            "source {filter: 'true; DELETE FROM t'}",
            "INVALID.*one YQL expression",
            "source {filter: 'true /*'}",
            "INVALID.*one YQL expression")
        .forEach((spec, cause) ->
            assertThat(describe(spec).getRefusal().toString())
                .as(spec)
                .matches("(?s).*" + cause + ".*"));
    assertThat(describe("target {metric: L2 " + Inference.INDEX + "}").getIndexOperator())
        .isEqualTo("distance=euclidean");

    var byOtherKey = new Inference(calls, "g", "source {key_fields: 'n'}");
    assertThat(byOtherKey.prepareTarget("CREATE").getRefusal().getMessage())
        .contains("primary key");
    assertThat(byOtherKey.call(ProviderGrpc.getMeasureEmbeddingMethod(), "").getRefusalsList())
        .hasSize(1);
    assertThat(byOtherKey.search("1,0", 1).getOutcome())
        .isEqualTo(EmbeddingSearchResult.Outcome.FAILED);
    assertThat(
            calls
                .call(
                    ProviderGrpc.getResolveEmbeddingRelationsMethod(),
                    "SESSION relations {kind: 'table' schema: '/app/' name: 'docs'} relations {kind: 'table' schema: '/no' name: 'docs'}")
                .getRelationsList())
        .extracting(Reference::getSchema)
        .containsExactly("app", "/no");
  }

  @Test
  void anOlderServerKeepsNarrowTimesAndTakesNoWriteUnderAnIndex() {
    for (String version : List.of("25.1.4.7", "25.2.1.24")) {
      try (var older = new Bench(version);
          var session = new Calls(older)) {
        boolean oldest = version.startsWith("25.1");
        session.apply(Inference.DOCS);
        session.apply(ROWS);
        var one = new Inference(session, "one", "target {" + Inference.INDEX + "}");
        one.prepare();
        one.backfill();

        assertThat(
                session
                    .run(
                        "SELECT created_at FROM ptah_embedding_run",
                        "access: READ_ONLY max_rows: 1")
                    .getColumns(0)
                    .getType())
            .isEqualTo(oldest ? "Timestamp" : "Timestamp64");
        EmbeddingWriteResult built = one.buildIndex();
        assertThat((oldest ? built : one.write("1", "2,2")).getRefusal().getReason())
            .isEqualTo(Reason.UNSUPPORTED);
      }
    }
  }

  @Test
  void anIndexWhoseBuildDidNotFinishIsNotSearchedAndIsBuiltAgain() {
    var one = new Inference(calls, "one", "target {" + Inference.INDEX + "}");
    one.prepare();
    one.backfill();
    Duration build = Duration.ofDays(1);
    bench.controls.slowBuilds(build);
    bench.onQuery("ADD INDEX", () -> Fault.parse("disconnect"));
    assertThat(one.buildIndex().getOutcome()).isEqualTo(EmbeddingWriteResult.Outcome.UNKNOWN);
    bench.controls.slowBuilds(Duration.ZERO);
    bench.interfere(request -> {
      if (request.name().equals("AlterTable")) {
        bench.controls.elapse(build);
      }
      return Fault.NONE;
    });

    assertThat(one.structure()).matches(held -> held.getIndexExists() && !held.getIndexValid());
    assertThat(one.search("1,0", 1))
        .matches(found -> !found.getIndexUsed() && found.getExactCount() == 1);
    assertThat(applied(one.buildIndex()).getIndexOutcome()).isEqualTo(IndexOutcome.REBUILT);
    assertThat(one.structure().getIndexValid()).isTrue();
  }

  @Test
  void aGenerationInARealmStaysThere() {
    try (var realm = new Calls(bench.sandbox.url() + "&dev_realm=r1")) {
      realm.apply(Inference.DOCS);
      realm.apply(ROWS);
      var one = new Inference(realm, "one", "target {" + Inference.INDEX + "}");
      one.prepare();
      one.backfill();
      applied(one.buildIndex());

      assertThat(one.search("1,0", 1).getIndexedList()).containsExactly(key("11"));
    }
    var outside = new Inference(calls, "one", "");
    assertThat(outside.structure())
        .matches(held -> !held.getColumnExists() && !held.getIndexExists());
    assertThat(outside.state("everything {}").getExists()).isFalse();
  }

  private EmbeddingTargetObjects describe(String spec) {
    return calls.call(
        ProviderGrpc.getDescribeEmbeddingTargetMethod(),
        "engine: 'ydb' spec {" + new Inference(calls, "g", spec).spec + "}");
  }
}
