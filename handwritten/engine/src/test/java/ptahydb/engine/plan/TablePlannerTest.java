package ptahydb.engine.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.engine.plan.YqlTables.PATH;
import static ptahydb.engine.plan.YqlTables.TARGET;
import static ptahydb.engine.plan.YqlTables.change;
import static ptahydb.engine.plan.YqlTables.creation;
import static ptahydb.engine.plan.YqlTables.hostSteps;
import static ptahydb.engine.plan.YqlTables.planner;
import static ptahydb.engine.plan.YqlTables.table;
import static ptahydb.engine.plan.YqlTables.text;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.engine.table.Sequences;
import ptahydb.engine.table.Tables;
import ptahydb.engine.table.TtlRules;
import ptahydb.generated.TableColumn;
import ptahydb.generated.TableTtl;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Step;

/** The expected statements are laid out as Ptah's built-in engine wrote them. */
class TablePlannerTest {
  private static final String VECTOR =
      "distance=cosine, vector_type=float, vector_dimension=3, levels=1, clusters=2";

  private static List<Step> plan(String held, String declared, String host, boolean mayRebuild) {
    return planner(TARGET, mayRebuild)
        .plan(
            change(
                table(held.replace("VEC", VECTOR)),
                table(declared.replace("VEC", VECTOR)),
                hostSteps(Objects.toString(host, ""))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
          (id Int32, PRIMARY KEY (id)) | ( id Int32, PRIMARY KEY (id) )
          (KEY, c Int32 NOT NULL FAMILY f DEFAULT 7, FAMILY f (compression = "LZ4"), FAMILY e (), FAMILY default ()) | c Int32 FAMILY f NOT NULL DEFAULT 7, PRIMARY KEY (id), FAMILY e (), FAMILY f (COMPRESSION = 'lz4') )
          (KEY) WITH (UNIFORM_PARTITIONS = 4, AUTO_PARTITIONING_BY_SIZE = DISABLED) | WITH (AUTO_PARTITIONING_BY_SIZE = DISABLED, UNIFORM_PARTITIONS = 4)
          (a Int64 NOT NULL, b Utf8 NOT NULL, PRIMARY KEY (a, b)) WITH (PARTITION_AT_KEYS = ((10, "a'), ("), (20))) | WITH (PARTITION_AT_KEYS = ((10, 'a\\'), ('u), (20)))
          (KEY, s BigSerial); ALTER SEQUENCE `/db/t/_serial_column_s` START 500 | ); ALTER SEQUENCE /db/t/_serial_column_s START WITH 500 INCREMENT BY 1 RESTART WITH 500
          (KEY, s BigSerial); ALTER SEQUENCE `/db/t/_serial_column_s` INCREMENT BY 3 | ); ALTER SEQUENCE /db/t/_serial_column_s START WITH 1 INCREMENT BY 3
          (KEY, a Utf8, INDEX i GLOBAL ON (a) WITH (AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 1)) | INDEX i GLOBAL SYNC ON (a) )
          (KEY, a Utf8, INDEX i GLOBAL ON (a) WITH (AUTO_PARTITIONING_BY_SIZE = DISABLED)) | ~ ALTER INDEX i SET (AUTO_PARTITIONING_BY_SIZE = DISABLED, AUTO_PARTITIONING_BY_LOAD = DISABLED, AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 1)
          (KEY, a Utf8, INDEX i GLOBAL USING fulltext_plain ON (a) WITH (use_filter_snowball = true, tokenizer = standard, language = "it's")) | WITH (language='it\\'s', tokenizer=standard, use_filter_snowball=true) )
          (id Uint64, a Utf8, PRIMARY KEY (id), INDEX i LOCAL USING bloom_filter ON (a)) PARTITION BY HASH (id) WITH (STORE = COLUMN, AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 1) | id Uint64 NOT NULL, a Utf8, PRIMARY KEY (id), INDEX i LOCAL USING bloom_filter ON (a) WITH (false_positive_probability = 0.1) ) PARTITION BY HASH (id) WITH (STORE = COLUMN, AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 1)
          """)
  void creates(String declared, String ending) {
    assertThat(text(creation(TARGET, table(declared)))).endsWith(ending);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
          (id Int64 NOT NULL, PRIMARY KEY (id)) WITH (UNIFORM_PARTITIONS = 2) | Uint32 or Uint64, not Int64
          (KEY) WITH (PARTITION_AT_KEYS = ((1, 2))) | more values than the key
          (KEY) WITH (UNIFORM_PARTITIONS = 8, AUTO_PARTITIONING_MAX_PARTITIONS_COUNT = 4) | would be above
          (id Uint64 FAMILY f, PRIMARY KEY (id), FAMILY f ()) | must stay in the default family
          (KEY, s Serial); ALTER SEQUENCE `/db/t/_serial_column_s` START 5 | serial_sequence_keeps_range
          (KEY, s BigSerial); ALTER SEQUENCE `/db/t/_serial_column_s` START 0 | identity_start
          (KEY, s BigSerial); ALTER SEQUENCE `/db/t/_serial_column_s` START 5 RESTART 9 | any other position is data
          (KEY, e Utf8, INDEX v GLOBAL USING vector_kmeans_tree ON (e) WITH (VEC)) | reads only String
          (KEY, e String, INDEX v GLOBAL USING vector_kmeans_tree ON (e) WITH (VEC, similarity = cosine)) | one metric
          (KEY, e String, INDEX v GLOBAL USING vector_kmeans_tree ON (e) WITH (VEC, tokenizer = keyword)) | "tokenizer"
          (KEY, e String, INDEX v GLOBAL USING vector_kmeans_tree ON (e) WITH (distance = cosine, vector_type = bit, vector_dimension = 8, levels = 3, clusters = 2048)) | 2^30
          (KEY, e String, d Date, INDEX v GLOBAL USING vector_kmeans_tree ON (e) WITH (VEC)) WITH (TTL = Interval('P1D') ON d) | no TTL beside
          (k Utf8, a Utf8, PRIMARY KEY (k), INDEX f GLOBAL USING fulltext_plain ON (a) WITH (tokenizer = keyword)) | one Uint64 column
          (KEY, a Utf8, INDEX f GLOBAL USING fulltext_plain ON (a) WITH (tokenizer = keyword, use_filter_ngram = true)) | filter_ngram_min_length
          (KEY, a Utf8, INDEX b LOCAL USING min_max ON (a)) | only local indexes
          (KEY, a Utf8, INDEX b GLOBAL ON (a)) WITH (STORE = COLUMN) | only local indexes
          (KEY, a Utf8, INDEX b LOCAL USING bloom_ngram_filter ON (a) WITH (false_positive_probability = 0.001)) WITH (STORE = COLUMN) | 1/512
          (KEY, a Utf8 DEFAULT 'x') WITH (STORE = COLUMN) | no default
          (KEY, a Utf8) PARTITION BY HASH (a) WITH (STORE = COLUMN) | not in the primary key
          (KEY) PARTITION BY HASH (id) | for a column table
          (KEY, d Date) WITH (STORE = COLUMN, TTL = Interval('P1D') ON d) | first in its key
          (KEY) WITH (STORE = COLUMN, TTL = Interval('P1D') DELETE, Interval('P2D') DELETE ON id AS SECONDS) | only the last tier
          """)
  void refusesToCreate(String declared, String cause) {
    assertThatThrownBy(() -> creation(TARGET, table(declared.replace("VEC", VECTOR))))
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
          (KEY, FAMILY f (CACHE_MODE = 'regular')) | column_family_cache_mode | EnableTableCacheModes
          (KEY, e String, INDEX v GLOBAL USING vector_kmeans_tree ON (e) WITH (VEC)) | vector_indexes | EnableVectorIndex
          (KEY, INDEX m LOCAL USING min_max ON (id)) WITH (STORE = COLUMN) | local_min_max_indexes | EnableLocalMinMaxIndex
          (KEY) WITH (STORE = COLUMN, TTL = Interval('P1D') TO EXTERNAL DATA SOURCE `/db/s` ON id AS SECONDS) | tiered_ttl | EnableTieringInColumnShard
          """)
  void namesTheCapabilityAndTheFlagThatATargetLacks(
      String declared, String capability, String flag) {
    YdbTable table = table(declared.replace("VEC", VECTOR));
    assertThatThrownBy(() -> creation(new Capabilities(Map.of()), table))
        .hasMessageContainingAll(capability, flag);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      emptyValue = "",
      textBlock =
          """
          (KEY) | (id Uint64, PRIMARY KEY (id)) | | ##
          (KEY) WITH (AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 4) | (KEY) WITH (UNIFORM_PARTITIONS = 4, KEY_BLOOM_FILTER = ENABLED) | | ~ SET (KEY_BLOOM_FILTER = ENABLED)
          (KEY, a Utf8 FAMILY f, FAMILY f (DATA = 'hdd'), FAMILY g ()) | (KEY, a Utf8 FAMILY f, FAMILY f (COMPRESSION = 'off')) | | ##
          (KEY, a Utf8, b Utf8 FAMILY f, FAMILY f (COMPRESSION = 'lz4')) | (KEY, a Utf8 FAMILY f, b Utf8 FAMILY w, FAMILY f (COMPRESSION = 'off'), FAMILY w ()) | | ~ ADD FAMILY w (), ALTER FAMILY f SET COMPRESSION 'off', ALTER COLUMN a SET FAMILY f, ALTER COLUMN b SET FAMILY w
          (KEY, a Utf8 FAMILY f, b Utf8 FAMILY f, FAMILY f ()) | (KEY, a Utf8) | 9:-column:b | ~ ALTER COLUMN a SET FAMILY default; ~ DROP COLUMN b
          (KEY, a Date) WITH (TTL = Interval('P1D') ON a) | (KEY, b Date) WITH (TTL = Interval('P1D') ON b) | 0:+column:b 9:-column:a | ~ ADD COLUMN b Date; ~ SET (TTL = Interval("P1D") ON b); ~ DROP COLUMN a
          (KEY, s BigSerial) | (KEY, s BigSerial); ALTER SEQUENCE `/db/t/_serial_column_s` START 9 | | ALTER SEQUENCE /db/t/_serial_column_s START WITH 9 INCREMENT BY 1
          (KEY, e String, d Date) WITH (TTL = Interval('P1D') ON d) | (KEY, e String, d Date, INDEX v GLOBAL USING vector_kmeans_tree ON (e) WITH (VEC)) | | ~ RESET (TTL); ~ ADD INDEX v GLOBAL USING vector_kmeans_tree ON (e) WITH (VEC)
          (KEY, e String, INDEX v GLOBAL USING vector_kmeans_tree ON (e) WITH (VEC)) | (KEY, e String, INDEX v GLOBAL ON (e)) | 0:+index:v | ~ DROP INDEX v; ~ ADD INDEX v GLOBAL SYNC ON (e)
          (KEY, a Utf8, INDEX f GLOBAL USING fulltext_plain ON (a) WITH (tokenizer = keyword)) | (KEY, a Utf8, INDEX f GLOBAL USING fulltext_plain ON (a) WITH (tokenizer = keyword, use_filter_length = false)) | | ##
          (KEY, INDEX m LOCAL USING min_max ON (id)) WITH (STORE = COLUMN) | (KEY, a Utf8, INDEX n LOCAL USING min_max ON (id)) WITH (STORE = COLUMN) | 0:+column:a | ~ RENAME INDEX m TO n; ~ ADD COLUMN a Utf8
          (KEY) WITH (STORE = COLUMN, TTL = Interval('P1D') ON id AS SECONDS) | (KEY) WITH (STORE = COLUMN, TTL = Interval('P1D') TO EXTERNAL DATA SOURCE `/db/s`, Interval('P7D') ON id AS SECONDS) | | ~ SET (TTL = Interval("PT86400S") TO EXTERNAL DATA SOURCE /db/s, Interval("PT604800S") DELETE ON id AS SECONDS)
          (KEY) WITH (STORE = COLUMN, TTL = Interval('P1D') TO EXTERNAL DATA SOURCE `/db/s` ON id AS SECONDS) | (KEY) WITH (STORE = COLUMN, TTL = Interval('P1D') ON id AS SECONDS) | | ~ RESET (TTL); ~ SET (TTL = Interval("P1D") ON id AS SECONDS)
          """)
  void altersInPlace(String held, String declared, String host, String statements) {
    assertThat(text(plan(held, declared, host, false)))
        .isEqualTo(statements.replace("VEC", VECTOR));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
          (KEY, n Int32) | (KEY, n Int64) | alter_column_type | IF(n IS NULL, NULL, Unwrap(CAST(n AS Int64), 'rebuilding table t: column n holds a value that does not convert to its new type'u)) AS n
          (KEY, n Int32) | (KEY, n Int32 NOT NULL) | alter_column_set_not_null | Unwrap(n, 'rebuilding table t: column n holds NULL, and the new table declares it NOT NULL'u) AS n
          (a Int32, b Int32, PRIMARY KEY (a, b)) | (a Int32, b Int32, PRIMARY KEY (b, a)) | primary_key_alterable | SELECT a AS a, b AS b FROM t
          (id Uint64, PRIMARY KEY (id)) | (KEY) | nullable_key | ( id Uint64 NOT NULL,
          (KEY, FAMILY f (DATA = 'hdd')) WITH (AUTO_PARTITIONING_BY_SIZE = DISABLED) | (KEY) WITH (UNIFORM_PARTITIONS = 4) | UNIFORM_PARTITIONS | FAMILY f (DATA = 'hdd', COMPRESSION = 'off') ) WITH (AUTO_PARTITIONING_BY_SIZE = DISABLED, AUTO_PARTITIONING_BY_LOAD = DISABLED, KEY_BLOOM_FILTER = DISABLED, UNIFORM_PARTITIONS = 4)
          """)
  void rebuildsOnlyWhenAsked(String held, String declared, String cause, String part) {
    assertThatThrownBy(() -> plan(held, declared, "", false))
        .hasMessageContainingAll(cause, "--rebuild");
    assertThat(text(plan(held, declared, "", true)))
        .startsWith("CREATE TABLE __ptah_rebuild_t (")
        .contains(part)
        .endsWith(
            "FROM t; ~ RENAME TO __ptah_replaced_t; ALTER TABLE __ptah_rebuild_t RENAME TO t; DROP TABLE __ptah_replaced_t");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
          (KEY, n Int32) | (KEY, n Int64, m Utf8 NOT NULL) | no value for the new NOT NULL column "m"
          (KEY) | (k Utf8, PRIMARY KEY (k)) | keeps no column
          (KEY) | (KEY) WITH (STORE = COLUMN) | explicit data migration
          (KEY, n Int32) WITH (STORE = COLUMN) | (KEY, n Int64) WITH (STORE = COLUMN) | explicit data migration
          (KEY, n Int32 NOT NULL) WITH (STORE = COLUMN) | (KEY, n Int32) WITH (STORE = COLUMN) | only added and dropped
          """)
  void refusesEvenWhenAsked(String held, String declared, String cause) {
    assertThatThrownBy(() -> plan(held, declared, "", true)).hasMessageContaining(cause);
  }

  @Test
  void aRebuildClaimsEachRunOfTheHostsStepsWithAStepOfItsOwn() {
    List<Step> steps =
        plan(
            "(KEY, n Int32, a Utf8, INDEX i GLOBAL ON (a))",
            "(KEY, n Int64, b Utf8, c Utf8, INDEX i GLOBAL ON (n))",
            "0:-index:i 2:+column:b 3:+column:c 5:+index:i 9:-column:a",
            true);
    assertThat(steps)
        .map(step ->
            text(List.of(step)).split(" ", 2)[0]
                + step.replaces().stream().map(Step.HostStep::position).toList())
        .containsExactly("CREATE[0]", "SELECT[2, 3]", "INSERT[5]", "~[]", "ALTER[]", "DROP[9]");
  }

  @ParameterizedTest
  @CsvSource({"__ptah_replaced_t", "__ptah_rebuild_t_2"})
  void theOnlyCopyOfARebuiltTableIsNotDropped(String leftover) {
    var drop =
        new TableChange(
            SchemePath.of(leftover),
            Optional.of(table("(KEY)")),
            Optional.empty(),
            List.of(),
            List.of(),
            Optional.empty(),
            TableFeeds.NONE);
    assertThat(text(planner(TARGET, false).plan(drop))).isEqualTo("DROP TABLE " + leftover);
    assertThatThrownBy(
            () -> new TablePlanner(TARGET, "/db", false, "", Set.of(), Set.of(PATH)).plan(drop))
        .hasMessageContaining("holds its rows");
  }

  @Test
  void aRunIntervalIsCarriedOverAndSoHasNoText() {
    YdbTable usual = table("(KEY, d Date) WITH (TTL = Interval('P1D') ON d)");
    TableTtl ttl = TtlRules.of(usual).orElseThrow();
    YdbTable held =
        TtlRules.in(
            usual,
            Optional.of(
                TableTtl.SHAPE
                    .edit(ttl)
                    .set(TableTtl.RUN_INTERVAL, Duration.ofMinutes(20))
                    .build()));
    for (String declared :
        List.of(
            "(KEY, d Date) WITH (TTL = Interval('P2D') ON d)",
            "(KEY, d Datetime) WITH (TTL = Interval('P1D') ON d)")) {
      Step first = planner(TARGET, true).plan(change(held, table(declared), List.of())).getFirst();
      assertThat(first.operation().whyNoText().orElseThrow().line()).contains("run interval");
    }
  }

  @Test
  void aRestartedSequenceIsNotChanged() {
    YdbTable usual = table("(id BigSerial, PRIMARY KEY (id))");
    TableColumn restarted =
        TableColumn.SHAPE
            .edit(usual.columns().getFirst())
            .set(TableColumn.SEQUENCE, Sequences.of(5, 1, Optional.of(5L)))
            .build();
    YdbTable held = Tables.with(usual, YdbTable.COLUMNS, List.of(restarted));
    assertThatThrownBy(() -> planner(TARGET, true).plan(change(held, usual, List.of())))
        .hasMessageContaining("restarted");
  }
}
