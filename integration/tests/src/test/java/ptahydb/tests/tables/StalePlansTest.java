package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.wire.Unit;
import ptahydb.workbench.cli.DatabasePlan;

/** Whatever a plan was going to do, it writes nothing once someone else has changed its subject. */
class StalePlansTest {
  private static final String HELD =
      """
      tables:
        t:
          columns: {id: {type: Uint64, primary: true}, a: {type: Int32, not_null: true, default: 1}, b: {type: Utf8}, at: {type: Date}, emb: {type: String}}
          indexes: {i: {fields: [a]}}
          key_bloom_filter: DISABLED
        numbered:
          columns: {id: {type: BigSerial, primary: true, identity_increment: 2}}
        timed:
          columns: {id: {type: Date, primary: true}}
          platform: {ydb: {row_deletion_column: id, row_deletion_interval: P1D}}
        wide:
          columns: {day: {type: Date, primary: true}, x: {type: Utf8}, y: {type: Utf8}}
          indexes: {local: {fields: [x], type: bloom_filter}}
          column_store: {partitions: 1}
        spare: {columns: {id: {type: Int32, primary: true}}}
      topics: {events: {retention_period: PT2H}}
      coordination_nodes: {leader: {read_consistency_mode: strict}}
      """;

  /** A step on another object, which comes early in every plan and so shows a partial run. */
  private static final String BYSTANDER =
      "tables:\n  a_bystander: {columns: {id: {type: Int32, primary: true}}}";

  @ParameterizedTest(name = "{0} after {3}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          CREATE TABLE `new` | spare: | ~new: {columns: {id: {type: Int32, primary: true}}}\\n  spare:~ | CREATE TABLE new (id Int32 NOT NULL, PRIMARY KEY (id))
          DROP TABLE `spare` | spare: | # | ALTER TABLE spare ADD COLUMN theirs Int32
          ADD COLUMN `c` | at: { | c: {type: Utf8}, at: { | ALTER TABLE t ADD COLUMN theirs Int32
          DROP COLUMN `b` | b: {type: Utf8}, | ~~ | ALTER TABLE t ADD INDEX theirs GLOBAL ON (b)
          DROP NOT NULL | not_null: true, | ~~ | ALTER TABLE t ALTER COLUMN a DROP DEFAULT
          SET DEFAULT | default: 1 | default: 2 | ALTER TABLE t ALTER COLUMN a SET DEFAULT 3
          DROP DEFAULT | , default: 1 | ~~ | ALTER TABLE t ALTER COLUMN a SET DEFAULT 3
          ADD FAMILY | key_bloom_filter: DISABLED | column_families: {cold: {fields: b}} | ALTER TABLE t ADD FAMILY cold (COMPRESSION = 'lz4')
          KEY_BLOOM_FILTER | DISABLED | ENABLED | ALTER TABLE t SET (AUTO_PARTITIONING_BY_LOAD = ENABLED)
          READ_REPLICAS | key_bloom_filter: DISABLED | read_replicas_settings: PER_AZ:1 | ALTER TABLE t SET (READ_REPLICAS_SETTINGS = 'ANY_AZ:1')
          MIN_PARTITIONS | key_bloom_filter: DISABLED | auto_partitioning_min_partitions_count: 3 | ALTER TABLE t SET (AUTO_PARTITIONING_PARTITION_SIZE_MB = 64)
          SET (TTL | P1D | P2D | ALTER TABLE timed SET (TTL = Interval('P3D') ON id)
          RESET (TTL) | platform: | # | ALTER TABLE timed SET (TTL = Interval('P3D') ON id)
          ALTER SEQUENCE | increment: 2 | increment: 3 | ALTER SEQUENCE `/local/numbered/_serial_column_id` INCREMENT BY 4
          ADD INDEX `j` | {i: | {j: {fields: [b]}, i: | ALTER TABLE t DROP COLUMN at
          DROP INDEX `i` | indexes: {i: | # | ALTER TABLE t ALTER INDEX i SET (AUTO_PARTITIONING_BY_LOAD = ENABLED)
          RENAME INDEX `i` | {i: | {j: | ALTER TABLE t RENAME INDEX i TO theirs
          ALTER INDEX `i` | [a]} | [a], auto_partitioning_by_load: ENABLED} | ALTER TABLE t ALTER INDEX i SET (AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 3)
          vector_kmeans_tree | {i: | {v: {fields: [emb], type: vector_kmeans_tree, distance: cosine, vector_type: float, vector_dimension: 3, levels: 1, clusters: 2}, i: | ALTER TABLE t ADD COLUMN theirs Int32
          fulltext_plain | {i: | {f: {fields: [b], type: fulltext_plain, tokenizer: standard}, i: | ALTER TABLE t ADD COLUMN theirs Int32
          RENAME TO | b: {type: Utf8} | b: {type: String} | ALTER TABLE t ADD COLUMN theirs Int32
          RENAME TO | b: {type: Utf8} | b: {type: String} | CREATE TABLE __ptah_rebuild_t (id Int32, PRIMARY KEY (id))
          RENAME TO | b: {type: Utf8} | b: {type: String} | CREATE TABLE __ptah_replaced_t (id Int32, PRIMARY KEY (id))
          ADD COLUMN `z` | x: { | z: {type: Utf8}, x: { | ALTER TABLE wide DROP COLUMN y
          DROP COLUMN `y` | , y: {type: Utf8} | ~~ | ALTER TABLE wide ADD INDEX theirs LOCAL USING bloom_filter ON (y)
          LOCAL USING | {local: | {more: {fields: [y], type: bloom_filter}, local: | ALTER TABLE wide DROP INDEX local
          DROP INDEX `local` | indexes: {local: | # | ALTER TABLE wide RENAME INDEX local TO theirs
          RENAME INDEX `local` | {local: | {other: | ALTER TABLE wide ADD COLUMN theirs Int32
          `wide` SET (TTL | column_store: | ~platform: {ydb: {row_deletion_column: day, row_deletion_interval: P1D}}\\n    column_store:~ | ALTER TABLE wide SET (TTL = Interval('P9D') ON day)
          CREATE TOPIC | {events: | {more: {}, events: | CREATE TOPIC more
          ALTER TOPIC | PT2H | PT3H | ALTER TOPIC events ADD CONSUMER theirs
          DROP TOPIC | topics: | # | ALTER TOPIC events ADD CONSUMER theirs
          CREATE COORDINATION | {leader: | {more: {}, leader: | CREATE COORDINATION NODE more
          ALTER COORDINATION | strict | relaxed | ALTER COORDINATION NODE leader SET (session_grace_period = Interval('PT20S'))
          DROP COORDINATION | coordination_nodes: | # | ALTER COORDINATION NODE leader SET (session_grace_period = Interval('PT20S'))
          """)
  void isRefusedBeforeAnyWrite(String step, String part, String replacement, String meddling) {
    try (var rig = new Rig()) {
      rig.execute(rig.plan(HELD).units());
      String wanted =
          HELD.replace(part, replacement.translateEscapes()).replace("tables:", BYSTANDER);
      DatabasePlan plan = rig.plan(rig.load(wanted), true);
      assertThat(String.join("\n", plan.preview())).contains(step, "a_bystander");

      rig.execute(List.of(Unit.newBuilder().setChangeId("0").setSql(meddling + ";").build()));
      int writes = rig.writes();

      assertThatThrownBy(() -> rig.execute(plan.units())).hasMessageContaining("NOT_STARTED");
      assertThat(rig.writes()).isEqualTo(writes);
    }
  }
}
