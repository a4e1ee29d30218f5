package ptahydb.tests.lint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.tests.harness.Project;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.wire.LintFinding;
import ptahydb.wire.LintSource;
import ptahydb.wire.LintSubject;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.lint.Finding;
import ptahydb.workbench.lint.LintRun;
import ptahydb.workbench.lint.LintSources;
import ptahydb.workbench.lint.StatementLint;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The executable against what Ptah's built-in rules found, and against real applications. */
class RecordedLintTest {
  private static final JsonMapper JSON = JsonMapper.shared();
  private static final String BUILT_IN = "YD1";

  @AutoClose private static final RunningProvider PROVIDER = new RunningProvider();

  @TestFactory
  List<DynamicTest> migrationLint() throws IOException {
    return runs("lint.jsonl", RecordedLintTest::checkDirectory);
  }

  @TestFactory
  List<DynamicTest> statementFacts() throws IOException {
    return runs("statement-facts.jsonl", RecordedLintTest::checkFile);
  }

  /** Each of these tables turns splitting by load on and states no minimum. */
  @ParameterizedTest
  @CsvSource({
    "astandrik-codex-pets, 0",
    "pressly-goose, 0",
    "yandex-temporal-over-ydb, 11",
    "ydb-platform-tpcc, 9",
    "ydb-platform-ydb-go-sdk, 0",
    "ydb-platform-ydb-java-dialects, 0",
    "ydb-platform-ydb-java-examples, 2",
    "ydb-platform-ydb-materializer, 0",
    "ydb-platform-ydbcp, 0",
    "zinal-ydb-key-prefix-test, 0"
  })
  void ourRulesFindOnlyLoadSplitsInRealApplications(String application, int tables) {
    var run =
        LintRun.of(PROVIDER.host(), LintSources.in(Project.shared("real-yql/" + application)));

    assertThat(run.check(run.request(code -> !code.startsWith(BUILT_IN))))
        .hasSize(tables)
        .allSatisfy(finding -> {
          assertThat(finding.getCode()).isEqualTo("YD211");
          assertThat(run.statements(finding.getFile()).get(finding.getStatement()).getWordsList())
              .containsSequence("AUTO_PARTITIONING_BY_LOAD", "=", "ENABLED")
              .doesNotContain("AUTO_PARTITIONING_MIN_PARTITIONS_COUNT");
        });
  }

  private record Run(String name, JsonNode input, JsonNode target, JsonNode findings) {}

  private static List<DynamicTest> runs(String file, Consumer<Run> check) throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (String line : Files.readAllLines(Project.shared("recorded/" + file))) {
      JsonNode recorded = JSON.readTree(line);
      JsonNode input = recorded.path("input");
      for (int i = 0; i < input.path("runs").size(); i++) {
        var run =
            new Run(
                recorded.path("name").asString() + ", run " + i,
                input,
                input.path("runs").path(i),
                recorded.path("expect").path("runs").path(i).path("findings"));
        tests.add(dynamicTest(run.name(), () -> check.accept(run)));
      }
    }
    return tests;
  }

  private static void checkDirectory(Run recorded) {
    List<LintSource> sources = new ArrayList<>();
    for (JsonNode file : recorded.input().path("files")) {
      boolean up = file.path("direction").asString().equals("up");
      sources.add(
          source(file.path("name").asString(), file)
              .setVersion(file.path("version").asLong())
              .setUp(up)
              .setDown(!up)
              .build());
    }
    var run = LintRun.of(PROVIDER.host(), sources);
    var request =
        run.request(code -> code.startsWith(BUILT_IN))
            .putAllCapabilities(target(recorded).capabilities());
    recorded
        .target()
        .path("overrides")
        .forEachEntry((key, value) -> request.putCapabilities(key, value.asBoolean()));

    ArrayNode found = JSON.createArrayNode();
    run.check(request).forEach(finding -> describe(finding, run, found.addObject()));

    assertThat(request.getCodesList()).hasSize(26);
    assertThat((Object) found).as(recorded.name()).isEqualTo(recorded.findings());
  }

  private static void describe(LintFinding finding, LintRun run, ObjectNode json) {
    Finding placed = run.placed(finding);
    json.put("code", placed.code())
        .put("file", placed.file())
        .put("line", placed.line())
        .put("statement", finding.getStatement());
    for (LintSubject subject : finding.getSubjectsList()) {
      ObjectNode described =
          json.withArrayProperty("subjects")
              .addObject()
              .put("kind", subject.getKind().name().toLowerCase(Locale.ROOT))
              .put("name", subject.getName());
      if (!subject.getParent().isEmpty()) {
        described.put("parent", subject.getParent());
      }
    }
  }

  private static void checkFile(Run recorded) {
    Target target = target(recorded);
    recorded
        .target()
        .path("capabilities")
        .forEachEntry((key, value) -> assertThat(target.has(key)).isEqualTo(value.asBoolean()));
    var run = LintRun.of(PROVIDER.host(), List.of(source("f.sql", recorded.input()).build()));

    List<Finding> found = StatementLint.of(run, target);

    assertThat(found).as(recorded.name()).hasSize(recorded.findings().size());
    for (int i = 0; i < found.size(); i++) {
      JsonNode expected = recorded.findings().path(i);
      int line = expected.path("line").asInt();
      assertThat(found.get(i).toString())
          .as(recorded.name())
          .startsWith("f.sql:" + line + ": " + expected.path("rule").asString())
          .contains(names(expected));
      if (!expected.has("kinds")) {
        assertThat(starts(run)).contains(List.of(line, expected.path("column").asInt()));
      }
    }
  }

  /** What the message of a recorded finding must hold. */
  private static String names(JsonNode finding) {
    String table = '"' + finding.path("table").asString("") + '"';
    return switch (finding.path("rule").asString()) {
      case "DDL001" -> table;
      case "CAP001" ->
          "\"%s\" of table %s needs %s,"
              .formatted(
                  finding.path("object").asString(), table, finding.path("capability").asString());
      case "SQL002" -> "SQL002 " + finding.path("kind").asString() + " is";
      default ->
          finding
              .path("kinds")
              .valueStream()
              .map(JsonNode::asString)
              .collect(Collectors.joining(", ", "(", ")"));
    };
  }

  /** The line and the column of each statement. */
  private static List<List<Integer>> starts(LintRun run) {
    byte[] text = run.sources().getFirst().getSql().getBytes(UTF_8);
    return run.statements(0).stream()
        .map(statement -> {
          String before = new String(text, 0, statement.getStart(), UTF_8);
          return List.of(statement.getLine(), before.length() - before.lastIndexOf('\n'));
        })
        .toList();
  }

  private static Target target(Run run) {
    String version = run.target().path("server_version").asString();
    return Target.offline(PROVIDER.host(), Optional.of(version).filter(named -> !named.isEmpty()));
  }

  private static LintSource.Builder source(String name, JsonNode file) {
    return LintSource.newBuilder().setName(name).setSql(file.path("sql").asString());
  }
}
