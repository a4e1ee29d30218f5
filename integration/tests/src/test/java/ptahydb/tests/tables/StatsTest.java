package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import ptahydb.workbench.database.Export;
import ptahydb.workbench.database.Stats;
import ptahydb.workbench.schema.DesiredSchema;

/** The counts of schema stats, which are the same for a declaration and for what it creates. */
class StatsTest {

  private static final String SCHEMA =
      """
      CREATE TABLE plain (id Int64 NOT NULL, a Utf8, PRIMARY KEY (id), INDEX by_a GLOBAL ON (a))
        WITH (AUTO_PARTITIONING_BY_LOAD = DISABLED);
      CREATE TABLE tuned (id Uint64 NOT NULL, a Utf8 FAMILY cold, at Timestamp, PRIMARY KEY (id),
        INDEX by_at GLOBAL ON (at) WITH (AUTO_PARTITIONING_BY_LOAD = ENABLED),
        FAMILY default (COMPRESSION = 'lz4'), FAMILY cold (COMPRESSION = 'off'))
        WITH (UNIFORM_PARTITIONS = 4, TTL = Interval('P1D') ON at);
      CREATE TABLE filtered (id Int64 NOT NULL, v String, PRIMARY KEY (id),
        INDEX near GLOBAL USING vector_kmeans_tree ON (v)
          WITH (distance = cosine, vector_type = float, vector_dimension = 2, levels = 1, clusters = 2))
        WITH (KEY_BLOOM_FILTER = ENABLED);
      CREATE TABLE facts (at Timestamp NOT NULL, PRIMARY KEY (at)) PARTITION BY HASH (at)
        WITH (STORE = COLUMN, AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 4, TTL = Interval('P1D') ON at);
      CREATE TOPIC events (CONSUMER a, CONSUMER b);
      CREATE TOPIC idle;
      ALTER TABLE plain ADD CHANGEFEED feed WITH (MODE = 'UPDATES', FORMAT = 'JSON');
      ALTER TOPIC `plain/feed` ADD CONSUMER a;
      ALTER TOPIC `plain/feed` ADD CONSUMER b;
      CREATE EXTERNAL DATA SOURCE bucket WITH (SOURCE_TYPE = 'ObjectStorage', AUTH_METHOD = 'NONE');
      CREATE EXTERNAL TABLE files (a Utf8, b Utf8, c Utf8) WITH (DATA_SOURCE = 'bucket', LOCATION = 'f/');
      CREATE COORDINATION NODE locks;
      CREATE VIEW one WITH (security_invoker = TRUE) AS SELECT 1 AS x;
      """;

  private static final String COUNTS =
      """
      tables=4 columns=8 indexes=3 views=1 topics=2 topic_consumers=2 coordination_nodes=1
      ydb_ttl_tables=2 ydb_table_partitioning=2 ydb_column_families=2 ydb_column_tables=1
      changefeeds=1 changefeed_consumers=2 external_data_sources=1 external_tables=1 external_columns=3
      ydb_tiered_ttl_tables=0 ydb_vector_indexes=1 ydb_index_partitioning=1\
      """;

  @Test
  void eachFamilyIsCounted() {
    try (var rig = new Rig(Rig.NEWEST, "EnableExternalDataSources")) {
      rig.apply(SCHEMA);
      for (DesiredSchema schema : List.of(rig.load(SCHEMA), Export.of(rig.target(), rig.read()))) {
        assertThat(
                Stats.of(rig.target(), schema).entrySet().stream()
                    .map(gauge -> gauge.getKey() + "=" + gauge.getValue().value()))
            .contains(COUNTS.split("\\s"));
      }
    }
  }
}
