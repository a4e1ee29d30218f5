package ptahydb.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.sandbox.core.Raw;

class SearchIndexesTest {
  private static final String TABLE =
      "CREATE TABLE t (id Uint64 NOT NULL, gen Int32, emb String, body Utf8, at Date, PRIMARY KEY (id))";
  private static final String ROW = "UPSERT INTO t (id, emb) VALUES (1, 'x')";
  private static final String VECTOR =
      "ADD INDEX v GLOBAL USING vector_kmeans_tree ON (gen, emb) COVER (body) WITH (distance=cosine, vector_type=float, vector_dimension=3, levels=1, clusters=2)";
  private static final String TEXT =
      "ADD INDEX f GLOBAL USING fulltext_relevance ON (body) WITH (tokenizer=standard, use_filter_snowball=true, language=\"english\")";

  @Test
  void describesEachKindWithItsSettingsAndTables() {
    try (var client = new Client()) {
      client.run(TABLE, ROW, "ALTER TABLE t " + VECTOR, "ALTER TABLE t " + TEXT);
      Raw text = Raw.in(client.describe("t").getIndexes(0)).message(11);
      Raw vector = Raw.in(client.describe("t").getIndexes(1)).message(9);

      assertThat(vector.numbers()).containsExactly(1, 2, 3, 4);
      assertThat(vector.message(3))
          .isEqualTo(
              Raw.EMPTY.with(1, Raw.EMPTY.with(1, 3).with(2, 1).with(3, 3)).with(2, 2).with(3, 1));
      assertThat(text.numbers()).containsExactly(1, 2, 3, 4, 5);
      assertThat(text.message(2).message(2))
          .isEqualTo(
              Raw.EMPTY
                  .with(1, "body")
                  .with(2, Raw.EMPTY.with(1, 2).with(2, "english").with(140, 1)));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          25.1 => levels=1 => levels=1 => Vector index support is disabled
          25.4 => float => bit => bit vector type is not supported
          25.3 => levels=1 => levels=17 => Invalid levels
          26.2 => levels=1, clusters=2 => levels=4, clusters=2048 => clusters^levels
          26.2 => (gen, emb) => (emb, gen) => expected type 'String'
          26.2 => distance=cosine => distance=inner_product => Invalid distance
          26.2 => levels=1 => level=1 => Unknown index setting
          26.1 => standard => standard => Fulltext index support is disabled
          26.2 => fulltext_relevance ON (body) => fulltext_plain ON (gen) => 'String' or 'Utf8'
          26.2 => snowball=true => ngram=true => filter_ngram_min_length
          26.2 => snowball=true => snowball=false => language goes with
          """)
  void refusesAnIndexWithOnePartReplaced(
      String version, String part, String replacement, String cause) {
    try (var client = new Client(version, Map.of())) {
      client.run(TABLE, ROW);
      String action = (VECTOR.contains(part) ? VECTOR : TEXT).replace(part, replacement);

      assertThat(client.attempt("ALTER TABLE t " + action)).contains(cause);
      assertThat(client.describe("t").getIndexesList()).isEmpty();
    }
  }

  @Test
  void aVectorIndexServesOnlyTheNearestRowsByItsOwnMetric() {
    String nearest =
        "SELECT id FROM p VIEW v ORDER BY Knn::%s(e, Knn::ToBinaryStringFloat([1.0f]))%s";
    try (var client = new Client()) {
      client.run(
          "CREATE TABLE p (id Int32, e String, PRIMARY KEY (id))",
          "INSERT INTO p (id, e) VALUES (1, '\\x00\\x00\\x20\\xc0\\x01'), (2, '\\x00\\x00\\x50\\x40\\x01')",
          "ALTER TABLE p ADD INDEX v GLOBAL USING vector_kmeans_tree ON (e) WITH (distance=euclidean, vector_type=float, vector_dimension=1, levels=1, clusters=2)");

      assertThat(client.run(nearest.formatted("EuclideanDistance", " LIMIT 1"))).isEqualTo("2");
      assertThat(
              Stream.of(
                  nearest.formatted("EuclideanDistance", ""),
                  nearest.formatted("EuclideanDistance", " DESC LIMIT 1"),
                  nearest.formatted("CosineDistance", " LIMIT 1")))
          .allMatch(query -> client.attempt(query).contains("not suitable"));
    }
  }

  @Test
  void goesWithNoTtlAndTakesNoSettings() {
    String ttl = "ALTER TABLE t SET (TTL = Interval('P1D') ON at)";
    try (var client = new Client()) {
      client.run(TABLE, ttl);
      assertThat(client.attempt("ALTER TABLE t " + VECTOR)).contains("doesn't support TTL");
      client.run("ALTER TABLE t RESET (TTL)", "ALTER TABLE t " + VECTOR);

      assertThat(client.attempt(ttl)).contains("doesn't support TTL");
      assertThat(
              client.attempt(
                  "ALTER TABLE t ALTER INDEX v SET (AUTO_PARTITIONING_BY_LOAD = ENABLED)"))
          .contains("one impl table");
    }
  }
}
