package ptahydb.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.sandbox.core.Raw;
import tech.ydb.proto.table.YdbTable.ColumnMeta;
import tech.ydb.proto.table.YdbTable.DescribeTableResult;
import tech.ydb.proto.table.YdbTable.TtlSettings;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class ColumnTablesTest {
  private static final JsonMapper JSON = new JsonMapper();
  private static final Map<String, Boolean> EVERY_FLAG =
      Map.of(
          "EnableTieringInColumnShard",
          true,
          "EnableExternalDataSources",
          true,
          "EnableLocalMinMaxIndex",
          true);
  private static final String SOURCE =
      "CREATE EXTERNAL DATA SOURCE `probe/ext` WITH (SOURCE_TYPE = 'ObjectStorage', AUTH_METHOD = 'NONE')";
  private static final String TIERS =
      "TTL = Interval('P1D') TO EXTERNAL DATA SOURCE `/local/probe/ext`, Interval('P7D') DELETE ON ts";
  private static final String EVENTS =
      """
      CREATE TABLE t (ts Timestamp NOT NULL, id Uint64 NOT NULL, body Utf8, seen Date, PRIMARY KEY (ts, id),
        INDEX bf LOCAL USING bloom_filter ON (body)) WITH (STORE = COLUMN)
      """;

  @Test
  void describesADeletingTtlAs251Did() throws IOException {
    try (var client = new Client("25.1.4.7", Map.of())) {
      client.run(
          """
          CREATE TABLE c3 (ts Timestamp NOT NULL, id Uint64 NOT NULL, PRIMARY KEY (ts, id))
          WITH (STORE = COLUMN, TTL = Interval('P1D') ON ts)
          """);

      assertThat(page(client, "c3")).isEqualTo(recorded("25-1-delete-ttl-inline"));
      assertThat(client.describe("c3").toBuilder().clearSelf().build())
          .isEqualTo(
              Client.message(
                  DescribeTableResult.class,
                  """
                  columns { name: 'ts' type { type_id: TIMESTAMP } } columns { name: 'id' type { type_id: UINT64 } }
                  primary_key: ['ts', 'id'] partitioning_settings { partition_by: ['ts', 'id'] }
                  ttl_settings { date_type_column { column_name: 'ts' expire_after_seconds: 86400 } }
                  store_type: STORE_TYPE_COLUMN
                  """));
    }
  }

  @Test
  void describesTiersAs262Did() throws IOException {
    try (var client = new Client(Client.NEWEST, EVERY_FLAG)) {
      client.run(
          SOURCE,
          """
          CREATE TABLE c7 (ts Timestamp NOT NULL, id Uint64 NOT NULL, PRIMARY KEY (ts, id))
          PARTITION BY HASH (id) WITH (STORE = COLUMN, AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 1, %s)
          """
              .formatted(TIERS));

      assertThat(page(client, "c7")).isEqualTo(recorded("26-2-tiered-inline"));
      TtlSettings ttl = client.describe("c7").getTtlSettings();
      assertThat(ttl.getAllFields()).isEmpty();
      assertThat(Raw.in(ttl).message(4).messages(1).getFirst().message(4).text(1))
          .isEqualTo("/local/probe/ext");
    }
  }

  @Test
  void describesLocalIndexesAs262Did() throws IOException {
    try (var client = new Client(Client.NEWEST, EVERY_FLAG)) {
      client.run(
          "CREATE TABLE col_index_probe (id Uint64 NOT NULL, body Utf8, PRIMARY KEY (id)) WITH (STORE = COLUMN)");
      for (String action :
          List.of(
              "ADD INDEX gone LOCAL USING min_max ON (id)",
              "DROP INDEX gone",
              "ADD INDEX old LOCAL USING bloom_filter ON (body) WITH (false_positive_probability = 0.01)",
              "ADD INDEX ng LOCAL USING bloom_ngram_filter ON (body) WITH (ngram_size = 3, false_positive_probability = 0.01, case_sensitive = true)",
              "ADD INDEX mm LOCAL USING min_max ON (id)",
              "ADD INDEX bf_default LOCAL USING bloom_filter ON (body)",
              "ADD INDEX ng_default LOCAL USING bloom_ngram_filter ON (body)",
              "RENAME INDEX old TO bf")) {
        client.run("ALTER TABLE col_index_probe " + action);
      }

      assertThat(page(client, "col_index_probe")).isEqualTo(recorded("26-2-indexes"));
    }
  }

  @Test
  void gainsAndLosesColumnsAndKeepsItsRows() {
    try (var client = new Client()) {
      String rows =
          client.run(
              EVENTS,
              "UPSERT INTO t (ts, id, body) VALUES (CurrentUtcTimestamp(), 7, 'kept')",
              "ALTER TABLE t ADD COLUMN n Int32",
              "ALTER TABLE t DROP COLUMN seen",
              "SELECT id, body, n FROM t");

      assertThat(rows).isEqualTo("7 kept NULL");
      assertThat(client.describe("t").getColumnsList())
          .extracting(ColumnMeta::getName)
          .containsExactly("ts", "id", "body", "n");
    }
  }

  @Test
  void aTierHoldsOnToItsDataSource() throws IOException {
    try (var client = new Client(Client.NEWEST, EVERY_FLAG)) {
      client.run(EVENTS);
      assertThat(client.attempt("ALTER TABLE t SET (" + TIERS + ")"))
          .contains("hasn't been resolved");
      client.run(SOURCE, "ALTER TABLE t SET (" + TIERS + ")");

      assertThat(client.attempt("DROP EXTERNAL DATA SOURCE `probe/ext`"))
          .contains("Other entities depend");
      client.run("ALTER TABLE t RESET (TTL)", "DROP EXTERNAL DATA SOURCE `probe/ext`");
      assertThat(page(client, "t").get("TtlSettings").has("Disabled")).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          ADD COLUMN n Int32 NOT NULL => without default value
          ADD COLUMN n Int32 DEFAULT 1 => Default values are not supported
          DROP COLUMN body => a local index reads
          SET (KEY_BLOOM_FILTER = ENABLED) => not supported for column tables
          ADD INDEX g GLOBAL ON (body) => not supported for column tables
          SET (TTL = Interval('P1D') ON seen) => not first column in primary key
          ADD INDEX bf LOCAL USING bloom_filter ON (seen) => already exists
          ADD INDEX i LOCAL USING bloom_filter ON (body, seen) => exactly one index column
          ADD INDEX i LOCAL USING bloom_ngram_filter ON (seen) => Utf8
          ADD INDEX i LOCAL USING bloom_ngram_filter ON (body) WITH (ngram_size = 9) => out of range
          ADD INDEX i LOCAL USING min_max ON (seen) => Local min_max index is disabled
          DROP INDEX absent => does not exist
          """)
  void refusesAndKeepsTheTable(String action, String cause) throws IOException {
    try (var client = new Client()) {
      client.run(EVENTS);
      JsonNode before = page(client, "t");

      assertThat(client.attempt("ALTER TABLE t " + action)).contains(cause);
      assertThat(page(client, "t")).isEqualTo(before);
    }
  }

  @Test
  void theOldestLineHasNoLocalIndex() {
    try (var client = new Client("25.1.4.7", Map.of())) {
      assertThat(client.attempt(EVENTS)).contains("alternative is not implemented yet");
    }
  }

  private static JsonNode page(Client client, String table) throws IOException {
    URI page =
        client
            .sandbox
            .monitoring()
            .resolve("/viewer/json/describe?database=%2Flocal&path=%2Flocal%2F" + table);
    try (var body = page.toURL().openStream()) {
      return comparable(JSON.readTree(body));
    }
  }

  private static JsonNode recorded(String name) {
    return comparable(JSON.readTree(Client.shared("recorded/server/" + name + ".json")));
  }

  /** Leaves out what differs between two servers: tablet ids, versions and the order of indexes. */
  private static JsonNode comparable(JsonNode page) {
    JsonNode table = page.at("/PathDescription/ColumnTableDescription");
    ((ObjectNode) table.get("Sharding"))
        .put("ColumnShards", table.at("/Sharding/ColumnShards").size());
    var schema = (ObjectNode) table.get("Schema");
    ObjectNode byName = schema.objectNode();
    schema.path("Indexes").forEach(index -> byName.set(index.get("Name").asString(), index));
    schema.set("Indexes", byName).remove("Version");
    return table;
  }
}
