package ptahydb.tests.streams;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ptahydb.tests.harness.Project;
import ptahydb.tests.tables.Rig;
import ptahydb.workbench.cli.DatabasePlan;
import ptahydb.workbench.reverse.GeneratedMigration;
import ptahydb.workbench.schema.DesiredSchema;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Transfers, with the topics, changefeeds and tables that they need. */
class TransfersTest {
  private static final String ID = "columns: {id: {type: Uint64, primary: true}}";
  private static final String LOG = "log: {" + ID + "}";
  private static final String ORDERS =
      "orders: {changefeeds: {feed: {mode: UPDATES, format: JSON}}, " + ID + "}";
  private static final String LAMBDA = "($m) -> { return [<| id: $m._offset |>]; }";

  private final Rig rig = new Rig();

  @AfterEach
  void close() {
    rig.close();
  }

  private static String ingest(String source, String more) {
    return "transfers: {ingest: {source: %s, target: log, using: '%s', %s}}\n"
        .formatted(source, LAMBDA, more);
  }

  private static String tables(String... tables) {
    return "tables: {" + String.join(", ", tables) + "}\n";
  }

  private void refused(String schema, String... words) {
    assertThatThrownBy(() -> rig.plan(schema)).as(schema).hasMessageContainingAll(words);
  }

  @Test
  void theConsumerThatYdbMakesOutlivesEveryChangeOfItsChangefeed() {
    String first = tables(LOG, ORDERS) + ingest("orders/feed", "");
    rig.apply(first);
    assertThat(rig.apply(first.replace("JSON", "JSON, retention_period: P2D")))
        .doesNotContain("CONSUMER");
    assertThat(rig.apply(first.replace("UPDATES", "NEW_IMAGE")))
        .containsSubsequence("DROP CHANGEFEED", "ADD CHANGEFEED", "ADD CONSUMER");
    assertThat(rig.export()).doesNotContain("CONSUMER");

    GeneratedMigration removal = rig.generate(tables(LOG));
    assertThat(String.join("\n", removal.up()))
        .containsSubsequence("DROP TRANSFER", "DROP TABLE `orders`");
    rig.run(removal.up());
    assertThat(String.join("\n", removal.down()))
        .containsSubsequence("ADD CHANGEFEED", "CREATE TRANSFER")
        .doesNotContain("CONSUMER");
    rig.run(removal.down());
    assertThat(rig.plan(first.replace("UPDATES", "NEW_IMAGE")).preview()).isEmpty();
  }

  @Test
  void aTransferOutsideTheSelectedDirectoriesKeepsItsNamedConsumer() {
    String consumer = "consumers: {reader: {}}";
    String objects =
        tables(LOG, ORDERS.replace("JSON", "JSON, %1$s")) + "topics: {events: {%2$s}}\n";
    rig.apply(
        objects.formatted(consumer, consumer)
            +
"""
transfers:
  feed: {schema: jobs, source: orders/feed, target: log, consumer: reader, using: '%1$s'}
  topic: {schema: jobs, source: events, target: log, consumer: reader, using: '%1$s'}
"""
                .formatted(LAMBDA));

    assertThat(
            DatabasePlan.of(
                    rig.session,
                    rig.load(objects.formatted(consumer, consumer)),
                    List.of("/"),
                    false)
                .preview())
        .as("the root alone")
        .isEmpty();
    for (String schema :
        List.of(
            objects.formatted("", consumer),
            objects.formatted(consumer, ""),
            objects.formatted("virtual_timestamps: true", consumer))) {
      assertThatThrownBy(() -> DatabasePlan.of(rig.session, rig.load(schema), List.of("/"), false))
          .as(schema)
          .hasMessageContaining("reads through consumer \"reader\"");
    }
  }

  @Test
  void aTransferThatGoesTakesItsConsumerAlongFromAChangefeedThatRestarts() {
    rig.apply(tables(LOG, ORDERS) + ingest("orders/feed", ""));
    assertThat(rig.apply(tables(LOG, ORDERS.replace("UPDATES", "NEW_IMAGE"))))
        .containsSubsequence("DROP TRANSFER", "DROP CHANGEFEED")
        .doesNotContain("CONSUMER");
  }

  @Test
  void aNamedConsumerIsKeptWhileItsTransferIs() {
    rig.apply(
        tables(LOG)
            + "topics: {events: {consumers: {mine: {}}}}\n"
            + ingest("events", "consumer: mine"));
    assertThat(rig.plan(tables(LOG) + "topics: {events: {}}\n" + ingest("events", "")).preview())
        .isEmpty();
    rig.execute(rig.plan(tables(LOG) + "topics: {events: {}}").units());
    assertThat(rig.apply(tables(LOG) + "topics: {events: {}}"))
        .isEqualTo("ALTER TOPIC `events` DROP CONSUMER `mine`;");
  }

  @Test
  void itChangesItsLambdaAndItsBatchesInPlaceAndNothingElse() {
    String base = tables(LOG, "other: {" + ID + "}") + "topics: {events: {}, more: {}}\n";
    rig.apply(base + ingest("events", ""));
    String changed = base + ingest("events", "flush_interval: PT10S").replace("_offset", "_seq_no");
    GeneratedMigration files = rig.generate(changed);
    assertThat(rig.apply(changed))
        .contains(
            "ALTER TRANSFER `ingest` SET USING ($m) -> { return [<| id: $m._seq_no |>]; }, SET (BATCH_SIZE_BYTES = 8388608, FLUSH_INTERVAL = Interval('PT10S'));");
    rig.run(files.down());
    assertThat(rig.plan(base + ingest("events", "")).preview()).isEmpty();

    refused(base + ingest("more", ""), "cannot change source", "DROP TRANSFER");
    refused(
        base + ingest("events", "").replace("target: log", "target: other"),
        "cannot change target");
    refused(base + ingest("events", "consumer: mine"), "cannot change consumer");
    assertThatThrownBy(() ->
            rig.rebuild(base.replace(LOG, LOG.replace("Uint64", "Utf8")) + ingest("events", "")))
        .hasMessageContainingAll("log", "cannot be rebuilt while");
    assertThat(rig.apply(tables(LOG) + "coordination_nodes: {events: {}}"))
        .containsSubsequence("DROP TRANSFER", "DROP TOPIC `events`", "CREATE COORDINATION NODE");
  }

  @Test
  void whatItNeedsMustRemain() {
    refused(tables(ORDERS) + ingest("orders/feed", ""), "ingest", "table \"log\"");
    refused(tables(LOG, ORDERS) + ingest("orders/other", ""), "ingest", "orders/other");
    refused(tables(LOG) + ingest("events", ""), "ingest", "neither as a topic");

    rig.apply(tables(LOG, ORDERS) + ingest("orders/feed", ""));
    String undescribed =
        "-- ptah:not-described transfer\nCREATE TABLE log (id Uint64 NOT NULL, PRIMARY KEY (id));";
    for (String rest : List.of("", "CREATE TABLE orders (id Uint64 NOT NULL, PRIMARY KEY (id));")) {
      assertThatThrownBy(() -> rig.plan(yql(undescribed + rest), false))
          .hasMessageContainingAll("ingest", "orders/feed", "which the plan drops");
    }
  }

  private DesiredSchema yql(String text) throws IOException {
    return Rig.load(rig.target(), Files.writeString(folder.resolve("schema.sql"), text));
  }

  @TempDir Path folder;

  @Test
  void aLambdaCannotReachPastItsPlace() {
    for (String tail :
        List.of(
            ";", "; DROP TABLE log", " -- comment", " WITH (CONSUMER = \"x\")", " }", " /* open")) {
      refused(
          tables(LOG, ORDERS) + ingest("orders/feed", "").replace(LAMBDA, LAMBDA + tail),
          "ingest",
          "one lambda");
    }
  }

  @Test
  void theWalkthroughGivesItsRecordedStatementsInTheirOrder() throws IOException {
    JsonNode recorded =
        Files.readAllLines(Project.shared("recorded/render.jsonl")).stream()
            .map(JsonMapper.shared()::readTree)
            .filter(line -> line.get("name").asString().equals("walkthrough"))
            .findAny()
            .orElseThrow();
    assertThat(rig.apply(recorded.at("/input/text").asString()))
        .isEqualTo(
            recorded
                .at("/expect/statements")
                .valueStream()
                .map(JsonNode::asString)
                .collect(joining("\n")));
  }
}
