package ptahydb.tests.streams;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import ptahydb.tests.tables.Rig;
import ptahydb.wire.ModelKnowledge;
import ptahydb.workbench.reverse.GeneratedMigration;

/**
 * Topics and coordination nodes on the way back, beside unknown fields, and where paths change
 * hands.
 */
class TopicsAndNodesTest {
  /** An object of each kind, under the key of its section. */
  private static final Map<String, String> KINDS =
      new TreeMap<>(
          Map.of(
              "tables", "columns: {id: {type: Int64, primary: true}}",
              "topics", "",
              "coordination_nodes", "",
              "secrets", "value_env: PTAH_SECRET_KEY",
              "views", "body: SELECT 1 AS one"));

  private final Rig rig = new Rig();

  @AfterEach
  void close() {
    rig.close();
  }

  /** Runs the up file and the down file, and gives the second. */
  private String thereAndBack(String schema) {
    GeneratedMigration files = rig.generate(schema);
    rig.run(files.up());
    assertThat(rig.plan(schema).preview()).as("the plan after the up file").isEmpty();
    rig.run(files.down());
    return String.join("\n", files.down());
  }

  @Test
  void aDownFileRestoresATopicAndANodeAndSaysWhatIsLost() {
    String first =
        """
        topics: {events: {retention_period: PT2H, supported_codecs: [raw], consumers: {a: {important: true}, b: {supported_codecs: [gzip]}}}}
        coordination_nodes: {workers: {self_check_period: PT2S, read_consistency_mode: strict}}
        """;
    String second =
        """
        topics: {events: {partition_write_speed_bytes_per_second: 4096, consumers: {a: {availability_period: P2D}, c: {}}}}
        coordination_nodes: {workers: {session_grace_period: PT20S}}
        """;
    assertThat(thereAndBack(first))
        .contains("DROP TOPIC `events`", "DROP COORDINATION NODE `workers`");
    assertThat(rig.plan("tables: {}").preview()).isEmpty();

    rig.apply(first);
    assertThat(thereAndBack(second)).contains("position is lost");
    assertThat(rig.plan(first).preview()).isEmpty();
    assertThat(thereAndBack("tables: {}")).contains("Recovery limit", "messages", "semaphores");
    assertThat(rig.plan(first).preview()).isEmpty();
  }

  @Test
  void aTopicKeepsItsPartitionsAndItsAutoPartitioningPaused() {
    rig.apply("topics: {events: {}}");
    assertThat(thereAndBack("topics: {events: {min_active_partitions: 2}}"))
        .contains("cannot take back", "min_active_partitions")
        .doesNotContain("ALTER");
    assertThat(
            thereAndBack(
                "topics: {events: {min_active_partitions: 3, max_active_partitions: 9, auto_partitioning_strategy: scale_up, retention_period: P3D}}"))
        .contains("Recovery limit", "keeps auto-partitioning");
    assertThat(
            rig.plan(
                    "topics: {events: {min_active_partitions: 3, max_active_partitions: 9, auto_partitioning_strategy: paused}}")
                .preview())
        .isEmpty();
  }

  @Test
  void whatIsUnknownOfANodeOrAConsumerIsLeftAndTheRestIsPlanned() {
    String schema = "topics: {events: {consumers: {a: {%s}}}}\ncoordination_nodes: {workers: {%s}}";
    rig.apply(schema.formatted("supported_codecs: [raw]", ""));
    List.of("events", "workers").forEach(rig.sandbox.controls()::giveLaterSetting);

    assertThat(rig.read().features().coverage().getSubjectsList())
        .filteredOn(
            claim -> claim.getKnowledge().getState() == ModelKnowledge.State.UNREPRESENTABLE)
        .allMatch(claim -> claim.getKind().endsWith("/object-remainder"))
        .extracting(claim -> claim.getSubject().getName().getSource())
        .containsExactlyInAnyOrder("events", "workers");
    assertThat(
            rig.apply(
                schema.formatted(
                    "supported_codecs: [raw], important: true", "self_check_period: PT2S")))
        .contains("ALTER CONSUMER `a`", "ALTER COORDINATION NODE");
    assertThatThrownBy(() -> rig.plan(schema.formatted("", "")))
        .hasMessageContainingAll("consumer \"a\"", "would lose");
  }

  @Test
  void whatACloudGivesEveryTopicIsNoSettingOfItsOwn() {
    rig.sandbox.controls().meterTopics();
    rig.apply("topics: {events: {partition_write_speed_bytes_per_second: 4096}}");

    assertThat(rig.read().features().coverage().getSubjectsList())
        .isNotEmpty()
        .noneMatch(
            claim -> claim.getKnowledge().getState() == ModelKnowledge.State.UNREPRESENTABLE);
  }

  /** Writes the objects, each given as its path and its section. */
  private static String schema(Map<String, String> objects) {
    Map<String, String> sections = new TreeMap<>();
    objects.forEach((path, section) -> {
      int slash = path.lastIndexOf('/');
      String naming =
          (section.equals("views") ? "name: %s.%s" : "schema: %s, name: %s")
              .formatted(path.substring(0, slash), path.substring(slash + 1));
      sections.merge(
          section, "  %s: {%s, %s}\n".formatted(path, naming, KINDS.get(section)), String::concat);
    });
    return sections.entrySet().stream()
        .map(section -> section.getKey() + ":\n" + section.getValue())
        .collect(joining());
  }

  @Test
  void anObjectTakesThePathOfAnyOtherOrOneBelowIt() {
    rig.environment.put("PTAH_SECRET_KEY", "value");
    Map<String, String> first = new TreeMap<>();
    Map<String, String> second = new TreeMap<>();
    for (String from : KINDS.keySet()) {
      for (String to : KINDS.keySet()) {
        if (!from.equals("tables") || !List.of("tables", "views").contains(to)) {
          first.putAll(Map.of(from + "/at_" + to, from, from + "/above_" + to, from));
          second.putAll(Map.of(from + "/at_" + to, to, from + "/above_" + to + "/below", to));
        }
      }
    }
    rig.apply(schema(first));
    rig.apply(schema(second));
  }

  /** YDB keeps an emptied directory, and Ptah drops tables after it creates tables and views. */
  @Test
  void aHandoffThatNoOrderAllowsIsRefusedWhenItIsPlanned() {
    List<String> kinds = List.of("tables", "topics", "views");
    rig.apply(
        schema(
            kinds.stream().collect(Collectors.toMap(kind -> "app/" + kind + "/x", kind -> kind))));
    for (String from : kinds) {
      kinds.forEach(to ->
          assertThatThrownBy(() -> rig.plan(schema(Map.of("app/" + from, to))))
              .as("%s over %s", to, from)
              .hasMessageContaining("stays a directory"));
    }
    for (String to : List.of("tables", "views")) {
      assertThatThrownBy(() -> rig.plan(schema(Map.of("app/tables/x/y", to))))
          .hasMessageContaining("apply the drop first");
    }
  }
}
