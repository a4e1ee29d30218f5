package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.tests.harness.Project;
import ptahydb.wire.SchemaDiagnostic;
import ptahydb.workbench.cli.DatabasePlan;
import ptahydb.workbench.database.Export;
import ptahydb.workbench.database.Inspection;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Validation;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Answers that a real Ptah and real YDB servers gave, held against the provider. */
class RecordedTablesTest {
  private static final JsonMapper JSON = new JsonMapper();
  private static final String EVENTS =
      "(ts Timestamp NOT NULL, id Uint64 NOT NULL, PRIMARY KEY (ts, id))";

  @Test
  void aYamlTableThatPtahRefusesAtPlanningIsRefused() throws IOException {
    var target = Rig.offline(Rig.NEWEST);
    assertThat(cases("yaml"))
        .isNotEmpty()
        .allSatisfy(recorded -> {
          assertThat(recorded.at("/expect/refused_later").asBoolean()).isTrue();
          assertThatThrownBy(
                  () -> Rig.render(target, Rig.load(target, recorded.at("/input/text").asString())))
              .hasMessageContainingAll("uniform_partitions", "partition_at_keys");
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"default", "no_skipped"})
  void validationGivesTheRecordedDiagnostics(String mode) throws IOException {
    var target = Rig.offline(Rig.NEWEST);
    assertThat(cases("validation"))
        .isNotEmpty()
        .allSatisfy(recorded -> {
          DesiredSchema schema =
              Rig.load(target, asYaml(JSON.readTree(recorded.at("/input/text").asString())));
          List<SchemaDiagnostic> given =
              Validation.diagnostics(target, schema, mode.equals("no_skipped"));
          JsonNode expected = recorded.get("expect").get(mode);

          assertThat(given).hasSize(expected.size());
          for (int i = 0; i < given.size(); i++) {
            SchemaDiagnostic diagnostic = given.get(i);
            assertThat(diagnostic.getCode().name().replace('_', '-'))
                .isEqualToIgnoringCase(expected.get(i).get("code").asString());
            assertThat(diagnostic.getKind()).isEqualTo(expected.get(i).get("kind").asString());
            assertThat(diagnostic.getObject())
                .isEqualTo(expected.get(i).path("object").asString(diagnostic.getObject()));
          }
        });
  }

  /** The sandbox holds the table, and its monitoring page is the capture, byte for byte. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          25-1-delete-ttl-inline | 25.1.4.7 | probe/c3 | %s WITH (STORE = COLUMN, TTL = Interval('P1D') ON ts) | HASH (`ts`, `id`); COUNT = 64; "P1D"
          26-2-tiered-inline | 26.2.1.14 | probe/c7 | %s PARTITION BY HASH (id) WITH (STORE = COLUMN, TTL = Interval('P1D') TO EXTERNAL DATA SOURCE `/local/probe/ext`, Interval('P7D') DELETE ON ts) | HASH (`id`); COUNT = 1,; SOURCE `/local/probe/ext`; DELETE ON `ts`
          26-2-indexes | 26.2.1.14 | col_index_probe | (id Uint64 NOT NULL, body Utf8, PRIMARY KEY (id)) WITH (STORE = COLUMN) | `bf` LOCAL USING bloom_filter ON (`body`) WITH (false_positive_probability = 0.01); `bf_default` LOCAL USING bloom_filter ON (`body`) WITH (false_positive_probability = 0.1); `ng_default` LOCAL USING bloom_ngram_filter; `mm` LOCAL USING min_max ON (`id`)
          """)
  void aCapturedColumnTableIsReadWhole(
      String capture, String version, String path, String table, String exported)
      throws IOException {
    byte[] page = Files.readAllBytes(Project.shared("recorded/server/" + capture + ".json"));
    String[] flags =
        version.equals(Rig.OLDEST)
            ? Rig.TIERING
            : new String[] {Rig.TIERING[0], Rig.TIERING[1], "EnableLocalMinMaxIndex"};
    HttpServer replay =
        HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    try (var rig = new Rig(version, flags)) {
      rig.operator.run(
          "CREATE EXTERNAL DATA SOURCE `probe/ext` WITH (SOURCE_TYPE = 'ObjectStorage', AUTH_METHOD = 'NONE')");
      rig.operator.run("CREATE TABLE `" + path + "` " + table.formatted(EVENTS));
      replay.createContext(
          "/",
          exchange -> {
            try (exchange;
                InputStream own =
                    exchange.getRequestURI().getPath().endsWith("describe")
                        ? new ByteArrayInputStream(page)
                        : rig.sandbox
                            .monitoring()
                            .resolve(exchange.getRequestURI())
                            .toURL()
                            .openStream()) {
              exchange.sendResponseHeaders(200, 0);
              own.transferTo(exchange.getResponseBody());
            }
          });
      replay.start();

      try (DatabaseSession session =
          Rig.open(rig.sandbox.url().replaceFirst("\\d+$", "" + replay.getAddress().getPort()))) {
        DesiredSchema export = Export.of(session.target(), Inspection.read(session, List.of()));
        assertThat(Rig.render(session.target(), export)).contains(exported.split("; ", -1));
        assertThat(DatabasePlan.of(session, export, List.of(), false).preview()).isEmpty();
      }
    } finally {
      replay.stop(0);
    }
  }

  private static List<JsonNode> cases(String format) throws IOException {
    return Files.readAllLines(Project.shared("recorded/table-source.jsonl")).stream()
        .map(JSON::readTree)
        .filter(recorded -> recorded.at("/input/format").asString().equals(format))
        .toList();
  }

  /** The recording lists tables and columns, where a schema file keys them by name. */
  private static String asYaml(JsonNode declaration) {
    ObjectNode schema = JSON.createObjectNode();
    for (JsonNode table : declaration.get("tables")) {
      ObjectNode columns = JSON.createObjectNode();
      table.get("columns").forEach(column -> columns.set(column.get("name").asString(), column));
      schema
          .withObject("/tables")
          .set(table.get("name").asString(), ((ObjectNode) table).set("columns", columns));
    }
    return schema.toString();
  }
}
