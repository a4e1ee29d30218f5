package ptahydb.engine.family.topic;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import ptahydb.generated.Topic;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.yql.Yql;

/** The statements for topics, in the text Ptah's migration files hold. */
final class TopicYql {
  private static final List<Setting<Topic, ?>> SETTINGS =
      Topic.SHAPE.declarable().stream().filter(s -> !s.equals(Topic.CONSUMERS)).toList();

  private TopicYql() {}

  static String create(SchemePath path, Topic topic) {
    String consumers = topic.consumers().stream().map(Consumers::definition).collect(joining(", "));
    return "CREATE TOPIC "
        + path.yql()
        + Yql.clause("", consumers)
        + Yql.clause("WITH", Topic.SHAPE.yql(topic, SETTINGS));
  }

  /** Takes the two effective states. One statement may not name a consumer twice. */
  static List<String> alter(SchemePath path, Topic before, Topic after, ConsumerChanges consumers) {
    List<String> actions = new ArrayList<>();
    if (SETTINGS.stream().anyMatch(setting -> !setting.same(before, after))) {
      actions.add(setEverything(after));
    }
    consumers.dropped().forEach(gone -> actions.add(Consumers.drop(gone)));
    consumers.altered().forEach(change -> actions.add(Consumers.alter(change)));
    consumers.added().forEach(added -> actions.add(Consumers.add(added)));
    List<String> restarts = consumers.restarted().stream().map(Consumers::add).toList();
    return List.of(actions, restarts).stream()
        .filter(list -> !list.isEmpty())
        .map(list -> "ALTER TOPIC " + path.yql() + " " + String.join(", ", list))
        .toList();
  }

  /**
   * YDB resets no setting, and what it gives an omitted one depends on how the topic was made, so a
   * change names them all.
   */
  private static String setEverything(Topic topic) {
    List<Setting<Topic, ?>> order = new ArrayList<>(SETTINGS);
    order.remove(Topic.AUTO_PARTITIONING_STRATEGY);
    order.add(1, Topic.AUTO_PARTITIONING_STRATEGY);
    String noCodecs =
        topic.supportedCodecs().isEmpty() ? ", " + Topic.SUPPORTED_CODECS + " = ''" : "";
    return "SET (" + Topic.SHAPE.yql(topic, order) + noCodecs + ")";
  }
}
