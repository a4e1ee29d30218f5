package ptahydb.plugin.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static ptahydb.plugin.rpc.Loads.read;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.wire.DeclaredColumn;
import ptahydb.wire.DeclaredIndex;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.ModelKnowledge.State;
import ptahydb.wire.SQLDeclaration;
import ptahydb.wire.SQLDiagnostic;
import ptahydb.wire.SQLSchema;
import ptahydb.wire.SchemaCoverageLimit;

class SqlSchemaRpcTest {
  private static final String KEY = "id Uint64 NOT NULL, PRIMARY KEY (id)";
  private static final String SCHEMA =
      """
      CREATE TABLE `app/t` (
        id Uint64 NOT NULL,
        at Timestamp,
        note Utf8 DEFAULT 'я'u,
        PRIMARY KEY (id),
        INDEX by_at GLOBAL ASYNC ON (at) COVER (note),
        INDEX by_note GLOBAL UNIQUE SYNC ON (note, at)
      ) WITH (TTL = Interval('PT36H') ON at, AUTO_PARTITIONING_BY_LOAD = ENABLED);
      CREATE TOPIC events (CONSUMER a WITH (important = TRUE)) WITH (min_active_partitions = 2);
      CREATE COORDINATION NODE `app/locks` WITH (read_consistency_mode = 'strict');
      """;

  private static DeclaredColumn column(String definition) {
    SQLSchema schema = read("CREATE TABLE t (" + definition + ", " + KEY + ")");
    assertThat(schema.getDiagnosticsList()).isEmpty();
    return schema.getTables(0).getColumns(0);
  }

  private static SQLSchema withoutTraces(SQLSchema schema) {
    return schema.toBuilder().clearTraces().build();
  }

  @Test
  void readsTablesObjectsAndSettingsWithTheirStatements() {
    SQLSchema schema = read(SCHEMA);

    assertThat(schema.getTables(0).getIndexesList())
        .extracting(
            DeclaredIndex::getName,
            DeclaredIndex::getType,
            DeclaredIndex::getUnique,
            DeclaredIndex::getFieldsList,
            DeclaredIndex::getIncludeColumnsList)
        .containsExactly(
            tuple("by_at", "async", false, List.of("at"), List.of("note")),
            tuple("by_note", "sync", true, List.of("note", "at"), List.of()));
    assertThat(schema.getFacets(0).getPayload().toStringUtf8())
        .contains(
            "\"auto_partitioning_by_load\":\"ENABLED\"",
            "\"row_deletion_column\":\"at\"",
            "\"row_deletion_interval\":\"P1DT12H\"");
    assertThat(schema.getTracesList())
        .extracting(
            trace -> trace.getCollection() + "/" + trace.getIndex(),
            trace -> trace.getSource().getSpan().getStart().getLine())
        .containsExactlyInAnyOrder(
            tuple("TABLES/0", 1),
            tuple("FACETS/0", 1),
            tuple("NATIVE_OBJECTS/0", 9),
            tuple("NATIVE_OBJECTS/1", 10));
    assertThat(schema.getDeclarations(0).getObjectsList())
        .extracting(object -> object.getKind() + " " + object.getName())
        .containsExactly(
            "table app.t",
            "coordination node app.locks",
            "topic events",
            "index app.t.by_at",
            "index app.t.by_note");
  }

  @Test
  void aFileAsPeopleSaveItReadsAsACleanOne() {
    String saved =
        "\ufeff--!syntax_v1\n"
            + SCHEMA
                .replace("CREATE", "create /* ; 😀 */")
                .replace("NOT NULL", "Not\tNull")
                .replace("(note, at)", "(note, at),")
                .replace("ENABLED)", "enabled,)")
                .replace("'strict');\n", "\"strict\")")
                .replace("\n", " -- я\r\n");

    assertThat(withoutTraces(read(saved))).isEqualTo(withoutTraces(read(SCHEMA)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          c INT8                              | Int8          | true  |
          c string                            | String        | true  |
          c Varchar                           | String        | true  |
          c TIMESTAMP NULL                    | Timestamp     | true  |
          c Text DEFAULT 'it\\'s' NOT NULL    | Utf8          | false | 'it''s'
          c bigint (NOT NULL, DEFAULT 0x10)   | Int64         | false | '16'
          c Utf8 DEFAULT 'NULL'               | Utf8          | true  | 'NULL'
          c serial8                           | BigSerial     | true  |
          family decimal(10, 2)               | Decimal(10,2) | true  |
          index Bool DEFAULT FALSE            | Bool          | true  | 'false'
          c Utf8 FAMILY default               | Utf8          | true  |
          """)
  void readsAColumnAsYdbMeansIt(String definition, String type, boolean nullable, String value) {
    DeclaredColumn column = column(definition);

    assertThat(column.getType()).isEqualTo(type);
    assertThat(column.getNullable()).isEqualTo(nullable);
    assertThat(column.getDefaultSet() ? column.getDefaultValue() : null).isEqualTo(value);
  }

  @Test
  void aPrefixHoldsForItsOwnDocument() {
    SQLSchema schema =
        read(
            Loads.of(
                    "PRAGMA TablePathPrefix('/db/app/'); CREATE TABLE a (%1$s); CREATE TABLE `/db/b` (%1$s)"
                        .formatted(KEY),
                    "pragma tablepathprefix = 'x'; CREATE TABLE `y/c` (" + KEY + ")",
                    "CREATE TABLE d (" + KEY + ")")
                .setDatabasePath("/db"));

    assertThat(schema.getTablesList())
        .extracting(DeclaredTable::getSchema, DeclaredTable::getName)
        .containsExactly(tuple("app", "a"), tuple("", "b"), tuple("x/y", "c"), tuple("", "d"));
    assertThat(
            read(Loads.of("CREATE TOPIC `/db2/t`").setDatabasePath("/db"))
                .getDiagnostics(0)
                .getMessage())
        .contains("outside the database");
  }

  @Test
  void theFirstOfTwoGuardedDefinitionsHolds() {
    SQLSchema schema =
        read(
            "CREATE TABLE `a.b` (" + KEY + ")",
            "CREATE TABLE IF NOT EXISTS `a.b` (other Utf8, " + KEY + ")");

    assertThat(schema.getTablesList())
        .extracting(DeclaredTable::getColumnsCount)
        .containsExactly(1);
    assertThat(schema.getDeclarations(1).getObjectsList()).isEmpty();
    assertThat(schema.getDeclarations(1).getGuardsList())
        .extracting(SQLDeclaration::getName)
        .containsExactly("\"a.b\"");
    assertThat(schema.getDeclarations(1).getTables(0).getGuarded()).isTrue();
  }

  @Test
  void aLaterDocumentAddsConsumers() {
    assertThat(
            read("CREATE TOPIC t (CONSUMER b)", "ALTER TOPIC t ADD CONSUMER a, ADD CONSUMER c")
                .getNativeObjectsList())
        .hasSize(1)
        .isEqualTo(
            read("CREATE TOPIC t (CONSUMER b, CONSUMER a, CONSUMER c)").getNativeObjectsList());
  }

  /** The caret marks where the refusal must start, and KEY stands for a sound key. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          ALTER TABLE ^t ADD CHANGEFEED f WITH (MODE = 'UPDATES')   | UNDECLARED  | changes table "t"
          ALTER TRANSFER ^t SET (BATCH_SIZE_BYTES = 1)              | UNDECLARED  | transfer "t"
          CREATE ASYNC REPLICATION r FOR a AS b WITH (PASSWORD ^hunter2) | SYNTAX | malformed here
          CREATE ASYNC REPLICATION r FOR a AS b WITH (PASSWORD = 'hunter2')^ | INVALID | unknown key "password"
          CREATE TRANSFER t FROM a TO b USING ^$named               | SYNTAX      | written inline
          ^DROP TABLE t                                             | UNSUPPORTED | DROP TABLE is not
          ^create backup collection s                               | UNSUPPORTED | CREATE BACKUP COLLECTION is not
          ^CREATE OBJECT s (TYPE SECRET) WITH value = 'hunter2'     | UNSUPPORTED | CREATE OBJECT is not
          ^$x = 'hunter2'                                           | UNSUPPORTED | "$x"
          CREATE TOPIC t WITH (a = ^'hunter2                        | INCOMPLETE  | never closed
          CREATE TOPIC t ^'hunter2'                                 | SYNTAX      | a string has no place
          CREATE^\u00a0TOPIC t                                     | SYNTAX      | U+00A0
          CREATE TABLE ^"t" (KEY)                                   | SYNTAX      | in backticks
          CREATE TABLE ^`имя` (KEY)                                 | INVALID     | "имя"
          CREATE TABLE ^`a/../t` (KEY)                              | INVALID     | ".."
          CREATE TABLE ^`/db/t` (KEY)                               | INVALID     | absolute
          CREATE TABLE app^.t (KEY)                                 | UNSUPPORTED | `dir/name`
          CREATE TABLE t (a Int32)^;                                | INVALID     | PRIMARY KEY
          CREATE TABLE t (a Int32, PRIMARY KEY (b))^;               | INVALID     | "b"
          CREATE TABLE t (a Int32 ^PRIMARY KEY)                     | SYNTAX      | after the columns
          CREATE TABLE t (KEY, ^id Utf8)                            | INVALID     | declared twice
          CREATE TABLE t (KEY, ^` ` Utf8)                           | INVALID     | blank
          CREATE TABLE t (KEY, a ^TzDate)                           | UNSUPPORTED | time zone
          CREATE TABLE t (KEY, a ^Varchar(10))                      | INVALID     | only Decimal
          CREATE TABLE t (KEY, a Utf8 DEFAULT hunter2^)             | INVALID     | column "a"
          CREATE TABLE t (KEY, a Int8 DEFAULT 'hunter2' ^NOT NULL)  | INVALID     | Int8
          CREATE TABLE t (KEY, ^UNIQUE (id))                        | UNSUPPORTED | GLOBAL UNIQUE
          CREATE TABLE t (KEY, INDEX i GLOBAL USING ^fulltext ON (id)) | UNSUPPORTED | "fulltext"
          CREATE TABLE t (KEY, INDEX i GLOBAL ON (id) WITH (a = 1))^; | INVALID    | "a"
          CREATE TABLE t (KEY, ^a Utf8 FAMILY cold)                 | INVALID     | "cold"
          CREATE TABLE t (KEY); ALTER SEQUENCE ^`/local/t/_serial_column_id` START 5 | UNDECLARED | no Serial
          CREATE TABLE t (KEY) WITH (STORE = COLUMN, UNIFORM_PARTITIONS = 2)^; | UNSUPPORTED | column table
          CREATE TABLE t (KEY) WITH (row_deletion_column = 'id')^;  | UNSUPPORTED | KEY_BLOOM_FILTER
          CREATE TABLE t (KEY) WITH (KEY_BLOOM_FILTER = hunter2)^;  | INVALID     | ENABLED or DISABLED
          CREATE TOPIC t WITH (retention_period = Interval('hunter2')^) | INVALID | retention_period
          CREATE TOPIC t WITH (retention = 1)^;                     | INVALID     | "retention"
          CREATE TOPIC t (CONSUMER a); ALTER TOPIC t ADD CONSUMER a^; | INVALID   | declared twice
          CREATE TOPIC t; ALTER TOPIC t ^DROP CONSUMER a            | UNSUPPORTED | only ADD CONSUMER
          CREATE TOPIC t; CREATE TABLE IF NOT EXISTS ^t (KEY)       | INVALID     | as a topic
          CREATE TOPIC t; PRAGMA TablePathPrefix^('a')              | UNSUPPORTED | before the file's first
          CREATE TABLE t (KEY); ALTER TABLE t ^DROP COLUMN id       | UNSUPPORTED | only adds and sets
          CREATE TABLE t (KEY); ALTER TABLE t ALTER COLUMN id ^DROP NOT NULL | UNSUPPORTED | only adds and sets
          CREATE TABLE t (KEY); ALTER TABLE t ADD ^id Utf8          | INVALID     | declared twice
          CREATE TABLE t (KEY); ALTER TABLE t ADD ^PRIMARY KEY (id) | UNSUPPORTED | only in CREATE TABLE
          CREATE TABLE t (KEY); ALTER TABLE t SET (STORE = COLUMN)^; | UNSUPPORTED | only in CREATE TABLE
          CREATE TABLE t (KEY); ALTER TABLE t SET KEY_BLOOM_FILTER hunter2^; ALTER TABLE t SET KEY_BLOOM_FILTER ENABLED | INVALID | ENABLED or DISABLED
          CREATE TABLE t (KEY); ALTER TABLE t ALTER COLUMN ^a SET NOT NULL | UNDECLARED | a column "a"
          CREATE TABLE t (KEY); ALTER TABLE t ALTER FAMILY ^f SET DATA 'ssd' | UNDECLARED | a family "f"
          CREATE TABLE t (KEY); ALTER TABLE t ALTER COLUMN id SET FAMILY ^f | INVALID | no FAMILY "f"
          CREATE TABLE t (KEY, a Utf8? ^NOT NULL)                   | INVALID     | takes NULL twice
          PRAGMA TablePathPrefix('a'); CREATE VIEW v ^AS SELECT 1   | UNSUPPORTED | without this file's TablePathPrefix
          ALTER TOPIC ^t ADD CONSUMER a                             | UNDECLARED  | "t"
          """)
  void refusesAtAPositionWithNoSchema(String marked, SQLDiagnostic.Code code, String cause) {
    String text = marked.replace("(KEY)", "(" + KEY + ")").replace("(KEY,", "(" + KEY + ",");

    SQLSchema schema = read("CREATE TOPIC first", text.replace("^", ""));

    SQLDiagnostic diagnostic = schema.getDiagnostics(0);
    assertThat(diagnostic.getMessage()).contains(cause).doesNotContainIgnoringCase("hunter2");
    assertThat(diagnostic.getCode()).isEqualTo(code);
    assertThat(diagnostic.getDocumentId()).isEqualTo("2");
    assertThat(diagnostic.getSpan().getStart().getByteOffset()).isEqualTo(text.indexOf('^'));
    assertThat(schema).isEqualTo(SQLSchema.newBuilder().addDiagnostics(diagnostic).build());
  }

  @Test
  void anOlderHostGetsNoFacetAndNoUndeclaredCode() {
    assertThat(read(Loads.of(SCHEMA).clearTargetFeatures()).getDiagnostics(0).getMessage())
        .contains("\"app/t\" has settings");
    assertThat(
            read(Loads.of("ALTER TOPIC t ADD CONSUMER a").clearTargetFeatures())
                .getDiagnostics(0)
                .getCode())
        .isEqualTo(SQLDiagnostic.Code.INVALID);
  }

  @Test
  void aHeaderLeavesAKindOrAnObjectUnmanaged() {
    var topic = SchemaCoverageLimit.newBuilder().setKind("topic").setName("app/a.b");
    var nodes = SchemaCoverageLimit.newBuilder().setKind("coordination_node");

    var coverage =
        read(Loads.of("").addLimits(topic).addLimits(topic).addLimits(nodes)).getCoverage();

    assertThat(coverage.getKindsList())
        .filteredOn(kind -> kind.getKnowledge().getState() != State.COMPLETE)
        .singleElement()
        .satisfies(kind -> assertThat(kind.getModel().getKind()).endsWith("/coordination-node"));
    assertThat(coverage.getSubjectsList())
        .extracting(
            claim -> claim.getSubject().getSchema(),
            claim -> claim.getSubject().getName(),
            claim -> claim.getKnowledge().getState())
        .containsExactly(tuple("app", "a.b", State.UNINSPECTED));
    assertThatThrownBy(() -> read(Loads.of("").addLimits(topic.setName("/local/a"))))
        .hasMessageContaining("relative to the database");
  }
}
