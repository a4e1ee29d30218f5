package ptahydb.tests.formats;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import ptahydb.tests.tables.Rig;

/** An edit of such a file changes what it says, and keeps what it has no words for. */
class GoProviderHclTest {
  private static final String SCHEMA =
      """
      tables:
        visits:
          columns:
            id: {type: Uint64, primary: true}
            at: {type: Timestamp}
            body: {type: Utf8}
            hits: {type: Int32}
          key_bloom_filter: ENABLED
          column_families:
            cold: {compression: lz4, fields: [body]}
          changefeeds:
            feed: {mode: NEW_IMAGE, format: JSON, consumers: {billing: {}}}
          platform:
            ydb: {row_deletion_column: at, row_deletion_interval: P30D}
        events:
          columns:
            at: {type: Timestamp, primary: true}
            host: {type: Utf8}
          indexes:
            by_host: {type: bloom_filter, fields: [host]}
          column_store: {partitions: 2}
          platform:
            ydb: {row_deletion_column: at, row_deletion_interval: P30D}
        metrics:
          columns:
            at: {type: Timestamp, primary: true}
            host: {type: Utf8}
          column_store:
            ttl:
              column: at
              tiers:
                - {interval: P7D, external_source: /local/.storage/cold}
      """;

  private static final String EDITED =
      SCHEMA
          .replace("P30D", "P60D")
          .replace(
              "      host: {type: Utf8}\n",
              "      host: {type: Utf8}\n      port: {type: Uint16}\n");

  @ParameterizedTest
  @EnumSource
  void anEditKeepsTheRestOfEachTable(GoProviderHcl.Header header) {
    try (var rig = new Rig(Rig.NEWEST, Rig.TIERING)) {
      rig.apply(SCHEMA);

      String inPlace = rig.apply(GoProviderHcl.of(rig.target(), rig.load(EDITED), header), false);

      assertThat(inPlace).contains("P60D", "ADD COLUMN `port`");
      assertThat(rig.plan(EDITED).preview()).isEmpty();

      String retyped = EDITED.replace("Int32", "Int64");
      rig.apply(GoProviderHcl.of(rig.target(), rig.load(retyped), header), true);

      assertThat(rig.plan(retyped).preview()).isEmpty();
    }
  }
}
