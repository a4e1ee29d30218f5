package ptahydb.plugin.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static ptahydb.plugin.rpc.Recordings.at;
import static ptahydb.plugin.rpc.Recordings.plain;
import static ptahydb.plugin.rpc.Recordings.shared;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.kernel.source.Json;
import ptahydb.kernel.yql.YqlText;
import ptahydb.wire.DeclaredColumn;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.Envelope;
import ptahydb.wire.SQLGrant;
import ptahydb.wire.SQLSchema;
import ptahydb.wire.SourceSpan;

/** The reader against what Ptah's own reader answered, and against real applications' schemas. */
class RecordedYqlSchemaTest {
  /** Ptah refuses this Utf8 default for its missing suffix; YDB takes it, and so do we. */
  private static final String DELIBERATELY_ACCEPTED = "edge-default-wrong-type";

  @ParameterizedTest
  @CsvSource({
    "astandrik-codex-pets/schema.yql, 22",
    "ydb-platform-ydb-materializer/example-tables.sql, 8",
    "ydb-platform-ydb-java-examples/init.sql, 2"
  })
  void readsARealSchema(String file, int tables) throws IOException {
    SQLSchema schema = Loads.read(Files.readString(shared("real-yql/" + file)));

    assertThat(schema.getDiagnosticsList()).isEmpty();
    assertThat(schema.getTablesList()).hasSize(tables);
  }

  @TestFactory
  Stream<DynamicTest> givesTheRecordedAnswer() throws IOException {
    return Files.readAllLines(shared("recorded/yql-schema.jsonl")).stream()
        .map(line -> plain(Json.read(line.getBytes(UTF_8))))
        .map(recorded -> dynamicTest((String) at(recorded, "name"), () -> check(recorded)));
  }

  private static void check(Object recorded) {
    List<?> documents = (List<?>) at(recorded, "input", "documents");
    var request =
        Loads.of(documents.stream().map(d -> (String) at(d, "text")).toArray(String[]::new))
            .setDatabasePath(Objects.toString(at(recorded, "input", "database_path"), ""));
    List<Object> paths = documents.stream().map(document -> at(document, "path")).toList();
    Object name = at(recorded, "name");

    SQLSchema schema = Loads.read(request);

    if (name.equals(DELIBERATELY_ACCEPTED)) {
      assertThat(schema.getTables(0).getColumns(1).getDefaultValue()).isEqualTo("'x'");
    } else if (schema.getComplete()) {
      assertThat(accepted(schema, paths)).isEqualTo(at(recorded, "expect"));
    } else {
      int document = Integer.parseInt(schema.getDiagnostics(0).getDocumentId()) - 1;
      SourceSpan span = schema.getDiagnostics(0).getSpan();
      int start = (int) span.getStart().getByteOffset();
      String token =
          YqlText.of(request.getDocuments(document).getText())
              .slice(start, (int) span.getEnd().getByteOffset());
      assertThat(at(recorded, "expect"))
          .isEqualTo(
              Map.of(
                  "accepted",
                  false,
                  "document",
                  paths.get(document),
                  "position",
                  (long) start,
                  "token",
                  token));
    }
  }

  private static Object accepted(SQLSchema schema, List<Object> paths) {
    Map<Object, Object> declares = new HashMap<>();
    for (int i = 0; i < paths.size(); i++) {
      declares.put(
          paths.get(i),
          schema.getDeclarations(i).getObjectsList().stream()
              .map(object -> Map.of("kind", object.getKind(), "name", object.getName()))
              .toList());
    }

    return Map.of(
        "accepted", true,
        "tables",
            schema.getTablesList().stream()
                .map(table -> table(table, schema.getFacetsList()))
                .toList(),
        "objects",
            Stream.concat(
                    schema.getNativeObjectsList().stream().map(RecordedYqlSchemaTest::object),
                    schema.getFacetsList().stream().flatMap(RecordedStreams::changefeeds))
                .sorted(Comparator.comparing(object -> (String) at(object, "kind")))
                .toList(),
        "grants", schema.getGrantsList().stream().map(RecordedYqlSchemaTest::grant).toList(),
        "declares", declares);
  }

  private static Object table(DeclaredTable table, List<Envelope> facets) {
    return Map.of(
        "schema", table.getSchema(),
        "name", table.getName(),
        "primary_key", table.getPrimaryKeyList(),
        "columns", table.getColumnsList().stream().map(RecordedYqlSchemaTest::column).toList(),
        "facets", Recordings.facets(table.getName(), facets));
  }

  private static Object grant(SQLGrant grant) {
    return Map.of(
        "role",
        grant.getRole(),
        "privileges",
        grant.getPrivilegesList(),
        "on_" + grant.getTarget().getKind(),
        grant.getTarget().getName());
  }

  private static Object column(DeclaredColumn column) {
    Map<String, Object> fields =
        new HashMap<>(
            Map.of(
                "name",
                column.getName(),
                "type",
                column.getType(),
                "nullable",
                column.getNullable()));
    if (!column.getComment().isEmpty()) {
      fields.put("comment", column.getComment());
    }
    if (column.getDefaultSet()) {
      fields.put("default", column.getDefaultValue());
    }
    return fields;
  }

  /** The recording names a kind under the owner it had inside Ptah. */
  private static Object object(Envelope object) {
    return Map.of(
        "kind", object.getKind().replace(object.getProviderId(), "ptah.run/ydb"),
        "schema", object.getOwner().getSchema(),
        "parent", String.join("/", object.getOwner().getPathList()),
        "name", object.getOwner().getName(),
        "spec", RecordedStreams.nested(plain(Json.read(object.getPayload().toByteArray()))));
  }
}
