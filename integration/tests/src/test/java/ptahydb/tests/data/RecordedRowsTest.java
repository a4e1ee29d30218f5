package ptahydb.tests.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.protobuf.TextFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import ptahydb.tests.harness.Project;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.tests.migrations.Calls;
import ptahydb.wire.DataColumn;
import ptahydb.wire.DataValue;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.Reference;
import ptahydb.wire.RenderRowWritesRequest;
import ptahydb.wire.Row;
import ptahydb.wire.RowWrite;
import ptahydb.wire.TypeRowsRequest;
import ptahydb.wire.TypedRows;
import ptahydb.wire.Unit;
import ptahydb.workbench.host.Host;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** TypeRows and RenderRowWrites against the answers that Ptah's former built-in engine gave. */
class RecordedRowsTest {
  private static final Reference TABLE =
      Reference.newBuilder().setKind("table").setName("t").build();

  @TestFactory
  Stream<DynamicTest> eachRecordedCase() throws IOException {
    return Files.readAllLines(Project.shared("recorded/rows.jsonl")).stream()
        .map(JsonMapper.shared()::readTree)
        .map(it ->
            dynamicTest(
                it.get("name").asString(),
                () -> {
                  Host host = RunningProvider.shared().host();
                  if (it.get("input").has("writes")) {
                    renders(host, it.get("input"), it.get("expect"));
                  } else {
                    types(host, it.get("input"), it.get("expect"));
                  }
                }));
  }

  private static void types(Host host, JsonNode input, JsonNode expect) {
    var request =
        TypeRowsRequest.newBuilder()
            .setEngine("ydb")
            .setTable(TABLE)
            .addAllDeclared(rows(input.path("declared")))
            .addAllLive(rows(input.path("live")));
    input
        .get("capabilities")
        .forEachEntry((key, on) -> request.putCapabilities(key, on.asBoolean()));
    for (JsonNode column : input.get("live_table")) {
      request
          .getLiveTableBuilder()
          .addColumnsBuilder()
          .setName(column.get("name").asString())
          .setType(column.get("type").asString());
    }
    for (JsonNode column : input.get("columns")) {
      request
          .addColumnsBuilder()
          .setName(column.get("name").asString())
          .setDeclaredType(column.get("declared_type").asString());
    }
    if (!expect.get("accepted").asBoolean()) {
      assertThatThrownBy(() -> host.call(ProviderGrpc.getTypeRowsMethod(), request.build()))
          .hasMessageContainingAll(
              expect.get("side").asString() + " row " + expect.get("row").asInt(),
              expect.get("column").asString(),
              expect.get("type").asString());
      return;
    }
    TypedRows typed = host.call(ProviderGrpc.getTypeRowsMethod(), request.build());

    assertThat(typed.getColumnsList())
        .extracting(DataColumn::getType)
        .isEqualTo(expect.get("columns").findValuesAsString("type"));
    assertThat(typed.getDeclaredList()).isEqualTo(rows(expect.path("declared")));
    assertThat(typed.getLiveList()).isEqualTo(rows(expect.path("live")));
  }

  private static void renders(Host host, JsonNode input, JsonNode expect) {
    var request = RenderRowWritesRequest.newBuilder().setEngine("ydb");
    for (JsonNode recorded : input.get("writes")) {
      RowWrite.Builder write =
          request
              .addWritesBuilder()
              .setChangeId(recorded.get("change_id").asString())
              .setMode(RowWrite.Mode.valueOf(recorded.get("mode").asString()))
              .setTable(TABLE.toBuilder().setName(recorded.get("table").asString()));
      recorded.get("columns").forEach(name -> write.addColumns(name.asString()));
      recorded.get("key_columns").forEach(name -> write.addKeyColumns(name.asString()));
      recorded.get("values").forEach(cell -> write.addValues(value(cell)));
      recorded
          .get("column_types")
          .forEachEntry((name, type) -> write.putColumnTypes(name, type.asString()));
    }

    assertThat(host.call(ProviderGrpc.getRenderRowWritesMethod(), request.build()).getUnitsList())
        .extracting(Unit::getSql)
        .isEqualTo(expect.get("writes").findValuesAsString("statement"));
  }

  private static List<Row> rows(JsonNode rows) {
    return rows.valueStream()
        .map(row ->
            Row.newBuilder()
                .addAllValues(row.valueStream().map(RecordedRowsTest::value).toList())
                .build())
        .toList();
  }

  private static DataValue value(JsonNode cell) {
    String kind = cell.propertyNames().iterator().next();
    JsonNode held = cell.get(kind);
    String text =
        switch (kind) {
          case "null" -> "null {}";
          case "bytes" ->
              "bytes_value: \""
                  + TextFormat.escapeBytes(Base64.getDecoder().decode(held.asString()))
                  + '"';
          case "string", "json" -> kind + "_value: " + Calls.quoted(held.asString());
          case "decimal" -> "decimal_value " + held.toString().replaceAll("\"(\\w+)\":", "$1:");
          case "timestamp", "interval" -> kind + "_value " + held.toString().replace("\"", "");
          default -> kind + "_value: " + held.asString();
        };
    return Calls.parse(text, DataValue.getDefaultInstance());
  }
}
