package ptahydb.tests.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import ptahydb.tests.harness.Host;
import ptahydb.tests.tables.Rig;
import ptahydb.wire.EncodeLoss;
import ptahydb.wire.SourceDocument.Format;
import ptahydb.workbench.database.Export;
import ptahydb.workbench.export.Encoding;
import ptahydb.workbench.schema.DesiredSchema;

/** What a database holds and no source can state is named by every export and every down file. */
class LossesTest {
  private static final String SCHEMA =
      """
      CREATE TABLE plain (id Int32 NOT NULL, PRIMARY KEY (id));
      COMMENT ON TABLE plain IS 'no loss';
      CREATE TABLE t (id Int32 NOT NULL, at Timestamp, PRIMARY KEY (id))
        WITH (TTL = Interval('P1D') ON at);
      ALTER TABLE t ADD CHANGEFEED feed
        WITH (MODE = 'UPDATES', FORMAT = 'JSON', RETENTION_PERIOD = Interval('PT9H'));
      CREATE TOPIC events WITH (retention_period = Interval('PT8H'));
      """;
  private static final String OF_TABLE =
      "it has attribute \"team\", its TTL has a run interval of its own";

  @AutoClose private final Rig rig = new Rig();

  @BeforeEach
  void create() throws IOException {
    rig.apply(SCHEMA);
    rig.operator.alter("t", "alter_attributes { key: 'team' value: 'billing' }");
    rig.operator.alter(
        "t",
        "set_ttl_settings { date_type_column { column_name: 'at' expire_after_seconds: 86400 } run_interval_seconds: 1800 }");
    rig.sandbox.controls().giveLaterSetting("events");
  }

  @Test
  void everyFormatNamesTheObjectAndThePart() {
    DesiredSchema read = Export.of(rig.target(), rig.read());

    for (Format format : List.of(Format.YAML, Format.GO_ANNOTATIONS)) {
      assertThat(Encoding.of(rig.target(), read, format).reply().getLossesList())
          .map(EncodeLoss::getMessage)
          .satisfiesExactlyInAnyOrder(
              loss -> assertThat(loss).endsWith("table \"t\": " + OF_TABLE),
              loss -> assertThat(loss).contains("topic \"events\": it holds"));
    }
    Encoding hcl = Encoding.of(rig.target(), read, Format.HCL);
    assertThat(hcl.reply().getLossesList())
        .map(EncodeLoss::getMessage)
        .singleElement()
        .asString()
        .endsWith(OF_TABLE);
    assertThat(hcl.fragments().toString()).contains("row_deletion_column", "PT8H");

    var yql =
        Host.runWorkbench(
            List.of("schema", "inspect", "--format", "sql", "--db-url", rig.sandbox.url()));
    assertThat(yql.err()).contains("table t", OF_TABLE, "topic events").doesNotContain("plain");
    assertThat(rig.plan(yql.out()).preview()).isEmpty();
    assertThat(rig.plan(read, false).preview()).isEmpty();
  }

  @Test
  void aDownFileSaysWhatDoesNotComeBack() {
    assertThat(String.join("\n", rig.generate("tables: {}").down()))
        .contains(OF_TABLE, "topic \"events\": it comes back without");
    assertThat(rig.generate(SCHEMA.replaceAll("PT\\dH", "PT1H")).down())
        .filteredOn(line -> line.contains("the shorter retention"))
        .hasSize(2);
    assertThat(rig.generate(SCHEMA.replaceAll("PT\\dH", "PT10H")).down())
        .noneMatch(line -> line.contains("Recovery limit"));
  }
}
