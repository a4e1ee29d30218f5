package ptahydb.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static ptahydb.sandbox.Client.message;
import static ptahydb.sandbox.Client.outcome;

import com.google.protobuf.UnknownFieldSet;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.sandbox.core.Fields;
import tech.ydb.proto.scheme.SchemeOperationProtos.ModifyPermissionsRequest;
import tech.ydb.proto.scheme.v1.SchemeServiceGrpc;
import tech.ydb.proto.table.YdbTable.ColumnMeta;
import tech.ydb.proto.table.YdbTable.CreateTableRequest;
import tech.ydb.proto.table.YdbTable.DescribeTableResult;
import tech.ydb.proto.table.YdbTable.PartitioningSettings;
import tech.ydb.proto.table.YdbTable.RenameTablesRequest;
import tech.ydb.proto.table.YdbTable.TableIndexDescription;

class TablesTest {
  private static final String TABLE =
      """
      CREATE TABLE t (id Uint64 NOT NULL, at Timestamp, name Utf8, note Utf8, PRIMARY KEY (id),
        INDEX by_name GLOBAL ON (name) COVER (note))
      WITH (TTL = Interval('P1D') ON at, AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 4)
      """;
  private static final String DEFAULT_PARTITIONING =
      "partitioning_by_size: ENABLED partition_size_mb: 2048 partitioning_by_load: DISABLED min_partitions_count: 1";

  @AutoClose private final Client client = new Client();

  @Test
  void describesWhatWasDeclaredAndTheServersDefaults() {
    client.run(
        """
        CREATE TABLE `a/b/t` (id Uint32 NOT NULL, body Text FAMILY cold DEFAULT 'x', ends Uint64,
          PRIMARY KEY (id), FAMILY cold (DATA = 'hdd', COMPRESSION = 'lz4'))
        WITH (UNIFORM_PARTITIONS = 8, KEY_BLOOM_FILTER = ENABLED, READ_REPLICAS_SETTINGS = 'ANY_AZ:2',
          TTL = Interval('PT1H') ON ends AS SECONDS)
        """);

    assertThat(client.describe("a/b/t").toBuilder().clearSelf().build())
        .isEqualTo(
            message(
                DescribeTableResult.class,
                """
                columns { name: "id" type { type_id: UINT32 } }
                columns { name: "body" type { optional_type { item { type_id: UTF8 } } } family: "cold"
                  from_literal { type { type_id: UTF8 } value { text_value: "x" } } }
                columns { name: "ends" type { optional_type { item { type_id: UINT64 } } } }
                primary_key: "id"
                ttl_settings { value_since_unix_epoch { column_name: "ends" column_unit: UNIT_SECONDS expire_after_seconds: 3600 } }
                storage_settings { store_external_blobs: DISABLED }
                column_families { name: "default" compression: COMPRESSION_NONE }
                column_families { name: "cold" data { media: "hdd" } compression: COMPRESSION_LZ4 }
                partitioning_settings { partitioning_by_size: ENABLED partition_size_mb: 2048
                  partitioning_by_load: DISABLED min_partitions_count: 8 }
                key_bloom_filter: ENABLED
                read_replicas_settings { any_az_read_replicas_count: 2 }
                """));
  }

  @Test
  void describesAnIndexWithItsSettingsAndItsTable() throws Exception {
    client.run(
        TABLE,
        "ALTER TABLE t ALTER INDEX by_name SET READ_REPLICAS_SETTINGS 'PER_AZ:1'",
        "ALTER TABLE t RENAME INDEX by_name TO renamed");
    TableIndexDescription index = client.describe("t").getIndexes(0);
    var settings =
        UnknownFieldSet.parseFrom(
            index
                .getGlobalIndex()
                .getUnknownFields()
                .getField(1)
                .getLengthDelimitedList()
                .getFirst());
    DescribeTableResult stored = client.describe("t/renamed/indexImplTable");

    assertThat(index.getStatus()).isEqualTo(TableIndexDescription.Status.STATUS_READY);
    assertThat(settings.getField(3).getLengthDelimitedList())
        .containsExactly(partitioning(DEFAULT_PARTITIONING).toByteString());
    assertThat(settings.getField(4).getLengthDelimitedList())
        .containsExactly(stored.getReadReplicasSettings().toByteString());
    assertThat(stored.getReadReplicasSettings().getPerAzReadReplicasCount()).isEqualTo(1);
    assertThat(stored.getPrimaryKeyList()).containsExactly("name", "id");
    assertThat(stored.getColumnsList())
        .extracting(ColumnMeta::getName)
        .containsExactly("name", "id", "note");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          AUTO_PARTITIONING_BY_LOAD = ENABLED => partitioning_by_size: ENABLED partition_size_mb: 2048 partitioning_by_load: ENABLED min_partitions_count: 1
          AUTO_PARTITIONING_BY_SIZE = DISABLED => partitioning_by_size: DISABLED partitioning_by_load: DISABLED min_partitions_count: 4
          AUTO_PARTITIONING_PARTITION_SIZE_MB = 64 => partitioning_by_size: ENABLED partition_size_mb: 64 partitioning_by_load: DISABLED min_partitions_count: 4
          """)
  void somePartitioningSettingsResetOthers(String setting, String expected) {
    client.run(TABLE, "ALTER TABLE t SET (" + setting + ")");
    assertThat(client.describe("t").getPartitioningSettings()).isEqualTo(partitioning(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          CREATE TABLE t (id Int32, PRIMARY KEY (id)) => SCHEME_ERROR #2019 => path exist
          CREATE TABLE `t/x` (id Int32, PRIMARY KEY (id)) => SCHEME_ERROR => unexpected path type
          CREATE TABLE `a b` (id Int32, PRIMARY KEY (id)) => SCHEME_ERROR #2019 => symbol ' ' is not allowed in the path part
          CREATE TABLE x (id Int32) => GENERIC_ERROR #1030 => Primary key is required
          CREATE TABLE x (id Double, PRIMARY KEY (id)) => SCHEME_ERROR => wrong key type
          CREATE TABLE x (id Int32, v Int32, PRIMARY KEY (id), UNIQUE (v)) => GENERIC_ERROR @1 => Unexpected token
          CREATE TABLE x (id Int32, PRIMARY KEY (id), INDEX i GLOBAL ON (id)) => SCHEME_ERROR => shouldn't be table keys
          CREATE TABLE x (id Int32 DEFAULT 'x', PRIMARY KEY (id)) => GENERIC_ERROR => type mismatch
          CREATE TABLE x (id Date DEFAULT CurrentUtcDate(), PRIMARY KEY (id)) => GENERIC_ERROR => literal
          CREATE TABLE x (id Int32, PRIMARY KEY (id)) WITH (UNIFORM_PARTITIONS = 2) => SCHEME_ERROR => only Uint32 and Uint64
          CREATE TABLE x (id Int32, PRIMARY KEY (id)) WITH (PARTITION_AT_KEYS = (20, 10)) => SCHEME_ERROR => not sorted
          CREATE TABLE x (id Int32, PRIMARY KEY (id)) WITH (STORE = COLUMN) => SCHEME_ERROR => Nullable key column
          ALTER TABLE t ADD COLUMN n Int32 NOT NULL => BAD_REQUEST => without default value
          ALTER TABLE t ADD COLUMN n Serial => BAD_REQUEST => serial data type is unsupported
          ALTER TABLE t DROP COLUMN id => GENERIC_ERROR => key column
          ALTER TABLE t DROP COLUMN note => PRECONDITION_FAILED => has an index
          ALTER TABLE t ADD COLUMN n Int32, DROP COLUMN at => BAD_REQUEST => disable TTL first
          ALTER TABLE t SET (TTL = Interval('P1D') ON name) => BAD_REQUEST => Unsupported column type
          ALTER TABLE t SET (UNIFORM_PARTITIONS = 2) => GENERIC_ERROR => UNIFORM_PARTITIONS alter is not supported
          ALTER TABLE t ADD COLUMN n Int32, DROP INDEX by_name => UNSUPPORTED => Mixed alter
          ALTER TABLE t ADD INDEX a GLOBAL ON (at), ADD INDEX b GLOBAL ON (note) => UNSUPPORTED => Only one index
          ALTER TABLE t ADD COLUMN n Int32; ALTER TABLE t ADD INDEX i GLOBAL ON (n) => GENERIC_ERROR => does not exist
          DROP TABLE x => SCHEME_ERROR #1030 #2003 => Cannot find table
          """)
  void refusesAndKeepsTheTable(String query, String status, String cause) {
    client.run(TABLE);
    DescribeTableResult before = client.describe("t");

    assertThat(client.attempt(query)).startsWith(status).contains(cause);
    assertThat(client.describe("t")).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          ADD COLUMN n Date32 => 25.1.4.7 => EnableTableDatetime64 feature flag is off => 25.2 => EnableMoveIndex
          ADD COLUMN n Decimal(10, 2) => 25.1 => EnableParameterizedDecimal feature flag is off => 25.1 => EnableParameterizedDecimal
          ADD COLUMN n Int32 DEFAULT 1 => stable-25-4-1 => Adding columns with defaults is disabled => 26.1 => EnableMoveIndex
          ALTER COLUMN name DROP DEFAULT => 26.1 => Set/drop default value is not enabled => 26.2 => EnableMoveIndex
          ADD INDEX u GLOBAL UNIQUE ON (note) => 26.2 => Adding a unique index to an existing table is disabled => 26.2 => EnableAddUniqueIndex
          ADD INDEX u GLOBAL UNIQUE ON (note) => 25.1 => Unknown index type: syncGlobalUnique => 25.3 => EnableAddUniqueIndex
          ALTER FAMILY default SET CACHE_MODE 'in_memory' => 25.3 => Setting cache_mode is not allowed => 25.4 => EnableMoveIndex
          """)
  void followsTheLineAndItsFlags(
      String action, String refusing, String cause, String accepting, String flagOn) {
    try (var without = new Client(refusing, Map.of());
        var with = new Client(accepting, Map.of(flagOn, true))) {
      without.run(TABLE);
      assertThat(without.attempt("ALTER TABLE t " + action)).contains(cause);
      with.run(TABLE, "ALTER TABLE t " + action);
    }
  }

  @Test
  void severalSchemeStatementsAreNotAtomic() {
    assertThat(client.attempt(TABLE + "; CREATE TOPIC t")).startsWith("SCHEME_ERROR");
    assertThat(client.describe("t").getPrimaryKeyList()).containsExactly("id");
  }

  @Test
  void nativeCreationKeepsAnExistingTableAndSucceeds() {
    client.run(TABLE);

    assertThat(create("columns { name: 'other' type { type_id: INT32 } } primary_key: 'other'"))
        .isEqualTo("SUCCESS");
    assertThat(client.describe("t").getPrimaryKeyList()).containsExactly("id");
  }

  @Test
  void refusesRequestFieldsItDoesNotUnderstand() {
    String valid = "columns { name: 'id' type { type_id: INT32 } } primary_key: 'id' ";
    var newer = message(CreateTableRequest.class, valid + "path: '/local/t'").toBuilder();
    newer.getColumnsBuilder(0).setUnknownFields(Fields.newer(99, 1));

    assertThat(create(valid + "temporary: true"))
        .endsWith("the field Ydb.Table.CreateTableRequest.temporary");
    assertThat(create(valid + "key_bloom_filter: 7"))
        .endsWith("value 7 of Ydb.Table.CreateTableRequest.key_bloom_filter");
    assertThat(outcome(client.tables.createTable(newer.build()).getOperation()))
        .endsWith("field 99 of Ydb.Table.ColumnMeta");
  }

  @Test
  void grantsAndUnknownSettingsMoveWithTheirTable() {
    client.run(TABLE);
    var grant =
        message(
            ModifyPermissionsRequest.class,
            "path: '/local/t' actions { grant { subject: 'ann' permission_names: 'ydb.generic.read' } }");
    assertThat(
            outcome(
                SchemeServiceGrpc.newBlockingStub(client.channel)
                    .modifyPermissions(grant)
                    .getOperation()))
        .isEqualTo("SUCCESS");
    client.sandbox.controls().giveLaterSetting("t");
    client.run("ALTER TABLE t RENAME TO moved", TABLE);

    DescribeTableResult moved = client.describe("moved");
    assertThat(moved.getSelf().getPermissionsList())
        .containsExactly(grant.getActions(0).getGrant());
    assertThat(moved.getSelf().getEffectivePermissionsList())
        .endsWith(grant.getActions(0).getGrant());
    assertThat(moved.getUnknownFields().asMap()).hasSize(1);
    assertThat(client.describe("t").getSelf().getPermissionsList()).isEmpty();
    assertThat(client.describe("t").getUnknownFields().asMap()).isEmpty();
  }

  @Test
  void renamesAllTablesOrNone() {
    client.run(TABLE);
    var renames =
        message(
            RenameTablesRequest.class,
            "tables { source_path: '/local/t' destination_path: '/local/old' } tables { source_path: '/local/none' destination_path: '/local/t' }");

    assertThat(outcome(client.tables.renameTables(renames).getOperation()))
        .startsWith("SCHEME_ERROR");
    assertThat(client.describe("t").getSelf().getName()).isEqualTo("t");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "astandrik-codex-pets/schema.yql",
        "ydb-platform-ydb-materializer/example-tables.sql",
        "ydb-platform-tpcc/ddl-ydb.sql",
        "zinal-ydb-key-prefix-test/sample-ddl.sql",
        "ydb-platform-ydb-java-dialects/2025-12-17-21-07-create-realm-table.sql"
      })
  void createsTheSchemasOfRealApplications(String file) throws IOException {
    String schema = Files.readString(Client.shared("real-yql/" + file));
    client.run(schema);

    List<String> tables =
        Pattern.compile("CREATE TABLE (?:IF NOT EXISTS )?`?([\\w/]+)")
            .matcher(schema)
            .results()
            .map(found -> found.group(1))
            .toList();
    assertThat(tables)
        .isNotEmpty()
        .allSatisfy(table -> assertThat(client.describe(table).getColumnsList()).isNotEmpty());
  }

  private String create(String fields) {
    return outcome(
        client
            .tables
            .createTable(message(CreateTableRequest.class, "path: '/local/t' " + fields))
            .getOperation());
  }

  private static PartitioningSettings partitioning(String text) {
    return message(PartitioningSettings.class, text);
  }
}
