package ptahydb.database.describe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.TextFormat;
import com.google.protobuf.util.JsonFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.database.testing.SharedData;
import ptahydb.engine.table.TableRules;
import ptahydb.generated.IndexOptions;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.ydb.table.DescribeTableResult;

/** Descriptions that real servers gave of column tables, and row tables with parts beyond us. */
class TableDescriptionsTest {
  private static final SchemePath PATH = SchemePath.of("t");

  private static String capture(String name) throws IOException {
    return Files.readString(SharedData.file("recorded/server/" + name + ".json"));
  }

  private static Known<HeldTable> columnTable(String name, UnaryOperator<String> edit)
      throws IOException {
    var described = DescribeTableResult.newBuilder();
    JsonFormat.parser().merge(capture(name + ".table"), described);
    return TableDescriptions.columnTable(
        PATH, described.build(), edit.apply(capture(name)).getBytes(ISO_8859_1));
  }

  private static HeldTable held(Known<HeldTable> known) {
    assertThat(known).isInstanceOf(Known.Present.class);
    return ((Known.Present<HeldTable>) known).value();
  }

  private static String statement(YdbTable table) {
    return TableRules.INSTANCE
        .statements(Subject.table(PATH), new Change.Create<>(table))
        .getFirst()
        .replace("`", "")
        .replaceAll("\\s+", " ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          25-1-delete-ttl-inline | (ts, id) WITH (STORE = COLUMN, AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 64, TTL = Interval("P1D") ON ts)
          26-2-tiered-inline     | (id) WITH (STORE = COLUMN, AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 1, TTL = Interval("PT86400S") TO EXTERNAL DATA SOURCE /local/probe/ext, Interval("PT604800S") DELETE ON ts)
          """)
  void readsACapturedColumnTableWhetherOrNotItsPageIsUtf8(String name, String ending)
      throws IOException {
    for (String byte128 : List.of("\\u0080", Character.toString(0x80))) {
      HeldTable held = held(columnTable(name, page -> page.replace("\\u0080", byte128)));
      assertThat(held.gaps()).isEmpty();
      assertThat(statement(held.table()))
          .isEqualTo(
              "CREATE TABLE t ( ts Timestamp NOT NULL, id Uint64 NOT NULL, PRIMARY KEY (ts, id) ) PARTITION BY HASH "
                  + ending);
    }
  }

  @Test
  void readsTheCapturedLocalIndexesAndLeavesOmittedOptionsOut() throws IOException {
    var page = new ColumnTablePage(capture("26-2-indexes").getBytes(UTF_8));
    assertThat(page.unknown()).isEmpty();
    assertThat(page.indexes())
        .map(i ->
            i.name()
                + " "
                + i.kind().spelling()
                + i.columns()
                + IndexOptions.SHAPE.yql(i.options(), IndexOptions.SHAPE.settings()))
        .containsExactly(
            "bf bloom_filter[body]false_positive_probability = 0.01",
            "bf_default bloom_filter[body]false_positive_probability = 0.1",
            "mm min_max[id]",
            "ng bloom_ngram_filter[body]case_sensitive = TRUE, false_positive_probability = 0.01, ngram_size = 3",
            "ng_default bloom_ngram_filter[body]case_sensitive = TRUE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "Function":2      | "Function":0            | hash key
          "Type":"Uint64"   | "Type":"Int64"          | disagree
          ["ts","id"]       | ["id","ts"]             | disagree
          "Delete":{}       | "Compact":{}            | its TTL
          ColumnTableDescription | Table              | hash key
          """)
  void aPageThatCannotBeTrustedLeavesTheTableUnread(String from, String to, String why)
      throws IOException {
    assertThat(columnTable("26-2-tiered-inline", page -> page.replace(from, to)))
        .isInstanceOf(Known.Unread.class)
        .asString()
        .contains(why);
  }

  @Test
  void anUnknownMemberOfAPageIsAGap() throws IOException {
    HeldTable held =
        held(columnTable("26-2-tiered-inline", page -> page.replace("\"IsRestore\"", "\"Later\"")));
    assertThat(held.gaps())
        .singleElement()
        .extracting(gap -> gap.why().line())
        .asString()
        .contains("Later");
  }

  private static HeldTable rowTable(String more) throws IOException {
    String text = "columns {name: 'id' type {type_id: UINT64}} primary_key: 'id' " + more;
    return held(
        TableDescriptions.rowTable(
            PATH, TextFormat.parse(text, DescribeTableResult.class), _ -> Optional.empty()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
          column_families {name: 'f' compression: COMPRESSION_ZSTD}            | column-families
          column_families {name: 'f' keep_in_memory: ENABLED}                  | table-remainder
          ttl_settings {tiered_ttl {}}                                         | row-table-properties
          indexes {name: 'i' index_columns: 'id'}                              | table-remainder
          indexes {name: 'i' global_index {} status: STATUS_BUILDING}          | table-remainder
          indexes {name: 'i' global_vector_kmeans_tree_index {vector_settings {overlap_clusters: 2}}} | table-indexes
          changefeeds {name: 'feed'}                                           | table-changefeeds
          storage_settings {store_external_blobs: ENABLED}                     | table-remainder
          """)
  void anUnmodelledPartHidesOnlyItsOwnFacetAndChangesTheFingerprint(String part, String facet)
      throws IOException {
    HeldTable held = rowTable(part);
    assertThat(held.gaps())
        .singleElement()
        .extracting(gap -> gap.facet().model().kind())
        .asString()
        .endsWith("/" + facet);
    assertThat(held.table().properties().fingerprint())
        .isNotEqualTo(rowTable("").table().properties().fingerprint());
  }

  @ParameterizedTest
  @CsvSource({"DISTANCE_COSINE, distance=cosine", "SIMILARITY_COSINE, similarity=cosine"})
  void oneFieldGivesEitherMetric(String metric, String option) throws IOException {
    HeldTable held =
        rowTable(
            "indexes {name: 'v' global_vector_kmeans_tree_index {vector_settings {settings {metric: "
                + metric
                + "}}}}");
    assertThat(statement(held.table())).contains("WITH (" + option + ")");
  }
}
