package ptahydb.tests.migrations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import ptahydb.tests.harness.Project;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.wire.MigrationSplit;
import ptahydb.wire.MigrationUnit;
import ptahydb.wire.MigrationUnit.Placement;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.SplitMigrationRequest;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * SplitMigration against what Ptah's own splitter answered, and against real applications' files.
 */
class RecordedSplitsTest {
  @TestFactory
  Stream<DynamicTest> givesTheRecordedUnits() throws IOException {
    return Files.readAllLines(Project.shared("recorded/migration-split.jsonl")).stream()
        .map(JsonMapper.shared()::readTree)
        .map(recorded -> dynamicTest(recorded.path("name").asString(), () -> check(recorded)));
  }

  private static void check(JsonNode recorded) {
    JsonNode expected = recorded.path("expect");
    String outcome =
        expected.path("documented_provider_outcome").asString(expected.path("outcome").asString());

    MigrationSplit split = split(recorded.path("input").asString());

    assertThat(split.hasRefusal() ? "refused" : "accepted").isEqualTo(outcome);
    JsonNode queries = expected.path("queries");
    assertThat(split.getUnitsList()).hasSize(split.hasRefusal() ? 0 : queries.size());
    for (int i = 0; i < split.getUnitsCount(); i++) {
      MigrationUnit unit = split.getUnits(i);
      JsonNode query = queries.path(i);
      assertThat(unit.getSql()).isEqualTo(query.path("text").asString());
      assertThat(unit.getPlacement())
          .isEqualTo(
              query.path("kind").asString().equals("data")
                  ? Placement.WITH_CHECKPOINT
                  : Placement.OUTSIDE);
      if (query.has("source")) {
        assertThat(unit.getSource()).isEqualTo(query.path("source").asString());
      }
    }
  }

  @TestFactory
  List<DynamicTest> splitsRealFiles() throws IOException {
    Path root = Project.shared("real-yql");
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .filter(file -> file.toString().matches(".*\\.[sy]ql"))
          .sorted()
          .map(file ->
              dynamicTest(
                  root.relativize(file).toString(),
                  () -> {
                    MigrationSplit split = split(Files.readString(file));

                    assertThat(split.getRefusal().getReason()).isEmpty();
                    assertThat(split.getUnitsList()).isNotEmpty();
                  }))
          .toList();
    }
  }

  @Test
  void aRefusalLateInABodyLeavesNoUnitInTheReply() {
    MigrationSplit split = split("DROP TABLE a; DROP TABLE b; DROP TABLE c; COMMIT;");

    assertThat(split.getRefusal().getReason()).contains("transaction");
    assertThat(split.getUnitsList()).isEmpty();
  }

  private static MigrationSplit split(String body) {
    return RunningProvider.shared()
        .host()
        .call(
            ProviderGrpc.getSplitMigrationMethod(),
            SplitMigrationRequest.newBuilder().setEngine("ydb").setBody(body).build());
  }
}
