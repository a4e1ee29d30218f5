package ptahydb.tests.migrations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.wire.HistoryRevision;
import ptahydb.wire.HistorySnapshot;
import ptahydb.wire.MetadataPage;
import ptahydb.wire.MigrationLogRecord;
import ptahydb.wire.MigrationTagRecord;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReservedObject.Purpose;
import tech.ydb.proto.table.YdbTable.CreateTableRequest;

/** The stores as the Go provider and Ptah's former engine lay them out, read and continued. */
class StoredStateTest {
  private static final String NATIVE = "scope {SESSION table: 'schema_migrations' format: NATIVE}";
  private static final String ATLAS =
      "scope {SESSION table: 'atlas_schema_revisions' format: ATLAS}";
  private static final String LOG = "scope {SESSION table: 'schema_migrations_log' kind: LOG}";
  private static final String TAGS = "scope {SESSION table: 'ptah_migration_tags' kind: TAGS}";
  private static final String REVISION =
      "version: '1' description: 'a' state: APPLIED direction: UP applied: 1 total: 1 checksum: 'c' applied_at_seconds: 1700000000";
  private static final String REVISION_BYTES = "0a013112016118022001280130015201635880e2cfaa06";
  private static final String NATIVE_MARK = marker("history-v1/native");
  private static final String ENTRY =
      "run_id: 'r' sequence: 2 operation: 'up' version: 7 state: 'started' actor_source: 'unknown' at_seconds: 1700000000 at_nanos: 5000";
  private static final String FORMER_NATIVE =
      """
      CREATE TABLE schema_migrations (version Int64 NOT NULL, description Utf8 NOT NULL,
        applied_at Timestamp NOT NULL, state Utf8 NOT NULL, applied Int64 NOT NULL, total Int64 NOT NULL,
        error Utf8, error_stmt Utf8, execution_time_ms Int64 NOT NULL, checksum Utf8 NOT NULL,
        PRIMARY KEY (version))\
      """;
  private static final String FORMER_NATIVE_COLUMNS =
      "version, description, applied_at, state, applied, total, error, error_stmt, execution_time_ms, checksum";
  private static final String MOMENT = "Timestamp('2023-11-14T22:13:20.000005Z')";

  @AutoClose private final Bench bench = new Bench();
  @AutoClose private final Calls calls = new Calls(bench);

  @Test
  void newStoresHaveTheGoProvidersTablesAndBytes() {
    assertThat(history(NATIVE).getExists()).isFalse();
    prepareAll();

    assertThat(mutate(NATIVE, "replacement {" + REVISION + "}")).isEqualTo("APPLIED");
    assertThat(
            metadata(
                TAGS, "put_tag {name: 'v1' recorded_at_seconds: 1700000000 recorded_at_nanos: 5}"))
        .isEqualTo("APPLIED");

    assertThat(calls.rows("SELECT version, revision FROM schema_migrations"))
        .containsExactly("1|" + NATIVE_MARK + REVISION_BYTES);
    assertThat(calls.rows("SELECT name, record FROM ptah_migration_tags"))
        .containsExactly("v1|" + marker("metadata-v1/tags") + "0a0276311880e2cfaa062005");
    assertThat(creations())
        .containsExactly(
            "{ptah.history=stokaro/ptah-ydb-plugin/history-v1/native} [version INT64, revision STRING] [version]",
            "{ptah.history=stokaro/ptah-ydb-plugin/history-v1/atlas} [version UTF8, revision STRING] [version]",
            "{ptah.metadata=stokaro/ptah-ydb-plugin/metadata-v1/log} [run_id UTF8, sequence INT64, record STRING] [run_id, sequence]",
            "{ptah.metadata=stokaro/ptah-ydb-plugin/metadata-v1/tags} [name UTF8, record STRING] [name]",
            "{ptah.repeatable=stokaro/ptah-ydb-plugin/repeatable-v1} [identity UTF8, row STRING, body STRING] [identity]");
  }

  @ParameterizedTest
  @CsvSource({
    "1, '', ''",
    "2, '', another key",
    "1, 7800, not as Ptah writes",
    "1, a00601, does not know",
    "1, 0a, not as Ptah writes"
  })
  void aStoredRevisionIsReadOnlyIfItsBytesAreExact(int key, String appended, String refusal) {
    assertThat(prepare(NATIVE)).isEqualTo("APPLIED");
    String bytes = (NATIVE_MARK + REVISION_BYTES + appended).replaceAll("..", "\\\\x$0");
    calls.apply(
        "UPSERT INTO schema_migrations (version, revision) VALUES (%s, '%s')"
            .formatted(key, bytes));

    if (refusal.isEmpty()) {
      assertThat(history(NATIVE).getRevisionsList()).containsExactly(revision(REVISION));
    } else {
      assertThatThrownBy(() -> history(NATIVE)).hasMessageContaining(refusal);
    }
  }

  @Test
  void aMutationComparesTheWholeRecord() {
    prepare(NATIVE);
    String other = REVISION + " applied_at_nanos: 1";

    assertThat(
            List.of(
                mutate(NATIVE, "expected {" + REVISION + "}"),
                mutate(NATIVE, "replacement {" + REVISION + "}"),
                mutate(NATIVE, "replacement {" + other + "}"),
                mutate(NATIVE, "expected {" + other + "}"),
                mutate(NATIVE, "expected {" + REVISION + "} replacement {" + other + "}"),
                mutate(NATIVE, "expected {" + other + "}")))
        .containsExactly("CONFLICT", "APPLIED", "CONFLICT", "CONFLICT", "APPLIED", "APPLIED");
    assertThat(history(NATIVE).getExists()).isTrue();
    assertThat(history(NATIVE).getRevisionsList()).isEmpty();
  }

  @Test
  void aHistoryPastTheCallersLimitIsRefusedWhole() {
    prepare(ATLAS);
    mutate(ATLAS, "replacement {version: '' atlas_type: 2}");
    mutate(ATLAS, "replacement {version: '007'}");

    assertThat(history(ATLAS).getRevisionsList())
        .extracting(HistoryRevision::getVersion)
        .containsExactly("", "007");
    assertThatThrownBy(
            () -> calls.call(ProviderGrpc.getReadHistoryMethod(), ATLAS + " max_revisions: 1"))
        .hasMessageContaining("more than can be read");
  }

  @Test
  void theFormerNativeLayoutIsReadAndWrittenInPlace() {
    calls.apply(FORMER_NATIVE);
    calls.apply(
        "UPSERT INTO schema_migrations (%s) VALUES (-3, 'a'u, %s, 'failed:up'u, 1, 2, 'e'u, 's'u, 7, 'c'u)"
            .formatted(FORMER_NATIVE_COLUMNS, MOMENT));
    String common =
        "version: '-3' description: 'a' total: 2 checksum: 'c' applied_at_seconds: 1700000000 ";
    String dirty =
        common
            + "state: FAILED direction: UP applied: 1 error: 'e' error_statement: 's' execution_nanoseconds: 7000000 applied_at_nanos: 5000";
    String fine =
        common
            + "state: PENDING direction: DOWN execution_nanoseconds: 1999999 applied_at_nanos: 1999";

    assertThat(prepare(NATIVE)).isEqualTo("APPLIED");
    assertThat(history(NATIVE).getRevisionsList()).containsExactly(revision(dirty));
    assertThat(
            mutate(
                NATIVE,
                "expected {%s} replacement {%s operator_version: 'x'}".formatted(dirty, fine)))
        .isEqualTo("REFUSED");
    assertThat(mutate(NATIVE, "expected {%s} replacement {%s}".formatted(dirty, fine)))
        .isEqualTo("APPLIED");

    assertThat(calls.rows("SELECT " + FORMER_NATIVE_COLUMNS + " FROM schema_migrations"))
        .containsExactly("-3|a|2023-11-14T22:13:20.000001Z|pending:down|0|2|NULL|NULL|1|c");
    assertThat(mutate(NATIVE, "expected {" + fine + "}"))
        .as("the record as it was sent")
        .isEqualTo("APPLIED");
    assertThat(creations()).isEmpty();
  }

  @Test
  void aMigrationLeftDirtyInTheFormerLayoutResumes() {
    calls.apply(FORMER_NATIVE);
    String body = Bench.table("a") + "; INSERT INTO b (id) VALUES (1);";
    assertThatThrownBy(() -> bench.up(body)).hasMessageContaining("NOT_APPLIED");
    assertThat(calls.rows("SELECT state, applied, total FROM schema_migrations"))
        .containsExactly("failed|1|2");
    calls.apply(Bench.table("b"));

    bench.up.allowDirty = true;
    bench.up(body);

    assertThat(bench.sent(Bench.table("a"))).isOne();
    assertThat(calls.rows("SELECT state, applied, error FROM schema_migrations"))
        .containsExactly("applied|2|NULL");
  }

  @Test
  void theFormerAtlasLayoutIsReadAndWrittenInPlace() {
    String columns =
        "version, description, type, applied, total, executed_at, execution_time, error, error_stmt, hash, partial_hashes, operator_version";
    calls.apply(
        """
        CREATE TABLE atlas_schema_revisions (version Utf8 NOT NULL, description Utf8 NOT NULL,
          type Int64 NOT NULL, applied Int64 NOT NULL, total Int64 NOT NULL, executed_at Timestamp NOT NULL,
          execution_time Int64 NOT NULL, error Utf8, error_stmt Utf8, hash Utf8 NOT NULL, partial_hashes Utf8,
          operator_version Utf8 NOT NULL, PRIMARY KEY (version))\
        """);
    calls.apply(
        "UPSERT INTO atlas_schema_revisions (%s) VALUES ('01'u, 'a'u, 2, 1, 2, %s, 9, NULL, NULL, 'h'u, '[\"h1:x\"]'u, 'v'u)"
            .formatted(columns, MOMENT));
    String common =
        "description: 'a' atlas_type: 2 applied: 1 total: 2 applied_at_seconds: 1700000000 applied_at_nanos: 5000 execution_nanoseconds: 9 checksum: 'h' operator_version: 'v' ";
    String held = common + "version: '01' partial_hashes: 'h1:x'";

    assertThat(history(ATLAS).getRevisionsList()).containsExactly(revision(held));
    assertThat(
            mutate(
                ATLAS,
                "expected {%s} replacement {%s partial_hashes: 'h1:y/='}".formatted(held, held)))
        .isEqualTo("APPLIED");
    assertThat(mutate(ATLAS, "replacement {" + common + "version: '02'}")).isEqualTo("APPLIED");

    assertThat(calls.rows("SELECT " + columns + " FROM atlas_schema_revisions ORDER BY version"))
        .containsExactly(
            "01|a|2|1|2|2023-11-14T22:13:20.000005Z|9|||h|[\"h1:x\",\"h1:y/=\"]|v",
            "02|a|2|1|2|2023-11-14T22:13:20.000005Z|9|||h|null|v");
    assertThat(history(ATLAS).getRevisions(1)).isEqualTo(revision(common + "version: '02'"));
  }

  @Test
  void theFormerLogAndTagsAreReadAndWrittenInPlace() {
    String columns =
        "run_id, seq, operation, version, state, actor, actor_source, checksum, logged_at, error";
    calls.apply(
        """
        CREATE TABLE schema_migrations_log (run_id Utf8 NOT NULL, seq Int64 NOT NULL, operation Utf8 NOT NULL,
          version Int64 NOT NULL, state Utf8 NOT NULL, actor Utf8, actor_source Utf8 NOT NULL, checksum Utf8,
          logged_at Timestamp NOT NULL, error Utf8, PRIMARY KEY (run_id, seq))\
        """);
    calls.apply(
        "CREATE TABLE ptah_migration_tags (tag Utf8 NOT NULL, version Int64 NOT NULL, recorded_at Timestamp NOT NULL, PRIMARY KEY (tag))");
    calls.apply(
        """
        UPSERT INTO schema_migrations_log (%s) VALUES ('q'u, 1, 'down'u, 7, 'failed'u, 'me'u, 'provided'u, 'c'u, %s, 'e'u);
        UPSERT INTO ptah_migration_tags (tag, version, recorded_at) VALUES ('old'u, 0, %s)\
        """
            .formatted(columns, MOMENT, MOMENT));

    assertThat(metadata(LOG, "append_log {" + ENTRY + "}")).isEqualTo("APPLIED");
    assertThat(metadata(LOG, "append_log {" + ENTRY + "}"))
        .as("a repeated key")
        .isEqualTo("REJECTED");
    assertThat(metadata(TAGS, "put_tag {name: 'new' version: 4 recorded_at_seconds: 1}"))
        .isEqualTo("APPLIED");
    assertThat(metadata(TAGS, "put_tag {name: 'early' recorded_at_seconds: -1}"))
        .isEqualTo("REJECTED");

    assertThat(calls.rows("SELECT " + columns + " FROM schema_migrations_log WHERE run_id = 'r'u"))
        .containsExactly("r|2|up|7|started|NULL|unknown|NULL|2023-11-14T22:13:20.000005Z|NULL");
    assertThat(
            calls.rows(
                "SELECT tag, version, recorded_at FROM ptah_migration_tags WHERE version > 0"))
        .containsExactly("new|4|1970-01-01T00:00:01Z");
    open(LOG);
    assertThat(page(LOG, 0, 9).getLogsList())
        .containsExactly(
            Calls.parse(
                "run_id: 'q' sequence: 1 operation: 'down' version: 7 state: 'failed' actor: 'me' actor_source: 'provided' checksum: 'c' error: 'e' at_seconds: 1700000000 at_nanos: 5000",
                MigrationLogRecord.getDefaultInstance()),
            Calls.parse(ENTRY, MigrationLogRecord.getDefaultInstance()));
    assertThat(
            calls
                .call(ProviderGrpc.getLookupMetadataTagMethod(), TAGS + " ID name: 'old'")
                .getRecord()
                .getRecordedAtNanos())
        .isEqualTo(5000);
    assertThat(reserved()).containsExactly("ptah_migration_tags TAG", "schema_migrations_log LOG");
  }

  @Test
  void pagesComeOnceFromOneSnapshot() {
    calls.call(ProviderGrpc.getPrepareMetadataMethod(), TAGS + " ID");
    for (String name : List.of("c", "a'; --", "b")) {
      metadata(TAGS, "put_tag {name: %s recorded_at_seconds: 1}".formatted(Calls.quoted(name)));
    }
    open(TAGS);
    String delete = TAGS + " ID delete_tag: 'c'";

    assertThat(calls.call(ProviderGrpc.getMutateMetadataMethod(), delete).getDeleted()).isTrue();
    assertThat(calls.call(ProviderGrpc.getMutateMetadataMethod(), delete).getDeleted()).isFalse();

    assertThat(page(TAGS, 0, 2).getTagsList())
        .extracting(MigrationTagRecord::getName)
        .containsExactly("a'; --", "b");
    MetadataPage last = page(TAGS, 1, 2);
    assertThat(last.getComplete()).isTrue();
    assertThat(last.getTagsList()).extracting(MigrationTagRecord::getName).containsExactly("c");
    assertThatThrownBy(() -> open(TAGS)).hasMessageContaining("used before");
  }

  @Test
  void aReadReservesStoresByMarkerOrByFormerNameAndLayout() {
    calls.apply(FORMER_NATIVE);
    calls.apply(FORMER_NATIVE.replace("schema_migrations", "same_layout"));
    calls.apply(Bench.table("`app/schema_migrations`"));
    calls.apply(Bench.table("schema_seeds"));
    prepareAll();

    var read = calls.inspect();

    assertThat(reserved())
        .containsExactlyInAnyOrder(
            "schema_migrations HISTORY",
            "atlas_schema_revisions HISTORY",
            "schema_migrations_log LOG",
            "ptah_migration_tags TAG",
            "again REPEATABLE");
    assertThat(read.getTablesList())
        .extracting(table -> table.getIdentity().getName())
        .containsExactlyInAnyOrder("same_layout", "schema_migrations");
    assertThat(read.getUnreadTablesList())
        .extracting(table -> table.getTable().getName())
        .containsExactly("schema_seeds");
  }

  @ParameterizedTest
  @CsvSource({
    "ADD COLUMN n Int32, column \"n\"",
    "ADD INDEX i GLOBAL ON (revision), an index",
    "DROP COLUMN revision, lacks a column"
  })
  void anAlteredStoreIsRefusedEverywhere(String change, String cause) {
    prepare(NATIVE);
    calls.apply("ALTER TABLE schema_migrations " + change);

    assertThatThrownBy(() -> history(NATIVE)).hasMessageContaining(cause);
    assertThatThrownBy(calls::inspect).hasMessageContaining(cause);
    assertThat(prepare(NATIVE)).isEqualTo("REFUSED");
    assertThat(mutate(NATIVE, "replacement {" + REVISION + "}")).isEqualTo("REFUSED");
  }

  @ParameterizedTest
  @CsvSource({
    "'', mine, not Ptah's table",
    "'', feed, not Ptah's table",
    "a/.., t, no name YDB takes",
    "'', a/b, slash"
  })
  void aPathThatIsNoStoreIsNeverTakenForAMissingOne(String schema, String table, String cause) {
    calls.apply(Bench.table("mine"));
    calls.apply("CREATE TOPIC feed");
    String scope =
        "scope {SESSION schema: '%s' table: '%s' format: NATIVE}".formatted(schema, table);

    assertThatThrownBy(() -> history(scope)).hasMessageContaining(cause);
    assertThat(prepare(scope)).isEqualTo("REFUSED");
    assertThat(creations()).isEmpty();
  }

  private static String marker(String format) {
    return HexFormat.of().formatHex(("stokaro/ptah-ydb-plugin/" + format + "\0").getBytes(UTF_8));
  }

  private static HistoryRevision revision(String text) {
    return Calls.parse(text, HistoryRevision.getDefaultInstance());
  }

  private void prepareAll() {
    prepare(NATIVE);
    prepare(ATLAS);
    calls.call(ProviderGrpc.getPrepareMetadataMethod(), LOG + " ID");
    calls.call(ProviderGrpc.getPrepareMetadataMethod(), TAGS + " ID");
    calls.call(
        ProviderGrpc.getPrepareRepeatablesMethod(),
        "scope {SESSION schema: 'x/y' table: 'again'} ID");
  }

  @CanIgnoreReturnValue
  private String prepare(String scope) {
    return calls.call(ProviderGrpc.getPrepareHistoryMethod(), scope + " ID").getOutcome().name();
  }

  private HistorySnapshot history(String scope) {
    return calls.call(ProviderGrpc.getReadHistoryMethod(), scope + " max_revisions: 10");
  }

  @CanIgnoreReturnValue
  private String mutate(String scope, String rows) {
    return calls
        .call(ProviderGrpc.getMutateHistoryMethod(), scope + " ID " + rows)
        .getOutcome()
        .name();
  }

  @CanIgnoreReturnValue
  private String metadata(String scope, String mutation) {
    return calls
        .call(ProviderGrpc.getMutateMetadataMethod(), scope + " ID " + mutation)
        .getOutcome()
        .name();
  }

  private void open(String scope) {
    calls.call(ProviderGrpc.getOpenMetadataReadMethod(), scope + " ID reader_id: 'r'");
  }

  private MetadataPage page(String scope, int page, int size) {
    return calls.call(
        ProviderGrpc.getReadMetadataPageMethod(),
        "reader {%s ID reader_id: 'r'} page: %s max_records: %s".formatted(scope, page, size));
  }

  private List<String> reserved() {
    return calls.inspect().getReservedObjectsList().stream()
        .filter(object -> object.getPurpose() != Purpose.LOCK)
        .map(object -> object.getObject().getName() + " " + object.getPurpose())
        .toList();
  }

  private List<String> creations() {
    return bench.requests.stream()
        .filter(request -> request.method().equals("CreateTable"))
        .map(request -> (CreateTableRequest) request.message())
        .map(creation ->
            "%s %s %s"
                .formatted(
                    new TreeMap<>(creation.getAttributesMap()),
                    creation.getColumnsList().stream()
                        .map(column ->
                            column.getName()
                                + " "
                                + column.getType().getTypeId()
                                + (column.getNotNull() ? "" : "?"))
                        .toList(),
                    creation.getPrimaryKeyList()))
        .toList();
  }
}
