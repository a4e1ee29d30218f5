package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A change that a flag holds back is refused at planning, and applies once the flag is on. */
class FeatureFlagsTest {
  private static final String SCHEMA =
      "tables: {t: {columns: {at: {type: Date, primary: true}, v: {type: Utf8}, emb: {type: String}}, %s}}";

  @ParameterizedTest(name = "{2}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          25.1 | EnableVectorIndex | vector_indexes | indexes: {i: {type: vector_kmeans_tree, fields: emb, distance: cosine, vector_type: float, vector_dimension: 3, levels: 1, clusters: 2}} | indexes: {}
          25.3 | EnableTableCacheModes | column_family_cache_mode | column_families: {default: {cache_mode: regular}} | indexes: {}
          26.2 | EnableAddUniqueIndex | unique_index_on_existing_table | indexes: {i: {fields: v, unique: true}} | indexes: {}
          26.2 | EnableLocalMinMaxIndex | local_min_max_indexes | column_store: {}, indexes: {i: {type: min_max, fields: v}} | column_store: {}
          """)
  void namesTheCapabilityTheFlagAndTheWayOut(
      String line, String flag, String capability, String wanted, String held) {
    try (var off = new Rig(line);
        var on = new Rig(line, flag)) {
      off.apply(SCHEMA.formatted(held));
      assertThatThrownBy(() -> off.plan(SCHEMA.formatted(wanted)))
          .hasMessageContainingAll(capability, flag, "monitoring=");

      on.apply(SCHEMA.formatted(held));
      assertThat(on.apply(SCHEMA.formatted(wanted))).startsWith("ALTER TABLE `t`");
    }
  }
}
