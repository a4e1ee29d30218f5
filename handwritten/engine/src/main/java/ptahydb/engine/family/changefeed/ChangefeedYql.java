package ptahydb.engine.family.changefeed;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ptahydb.engine.family.topic.ConsumerChanges;
import ptahydb.engine.family.topic.Consumers;
import ptahydb.generated.Changefeed;
import ptahydb.generated.TopicConsumer;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.yql.Yql;

/** The statements for changefeeds. YDB takes one changefeed, or one change of a topic, in each. */
final class ChangefeedYql {
  private static final List<Setting<Changefeed, ?>> LITERAL_OPTIONS =
      List.of(
          Changefeed.VIRTUAL_TIMESTAMPS,
          Changefeed.RESOLVED_TIMESTAMPS,
          Changefeed.RETENTION_PERIOD,
          Changefeed.INITIAL_SCAN,
          Changefeed.USER_SIDS,
          Changefeed.SCHEMA_CHANGES);

  private ChangefeedYql() {}

  /** Removals come first, since YDB limits the changefeeds of one table. */
  static List<String> statements(SchemePath table, FeedChanges changes) {
    List<String> statements = new ArrayList<>();
    String alter = "ALTER TABLE " + table.yql();
    changes
        .removed()
        .forEach(feed -> statements.add(alter + " DROP CHANGEFEED " + Yql.name(feed.name())));
    for (Changefeed feed : changes.added()) {
      statements.add(
          alter + " ADD CHANGEFEED " + Yql.name(feed.name()) + Yql.clause("WITH", options(feed)));
      feed.consumers()
          .forEach(consumer -> statements.add(alterTopic(table, feed, Consumers.add(consumer))));
    }
    for (Change.Alter<Changefeed> kept : changes.kept()) {
      topicActions(kept).forEach(action -> statements.add(alterTopic(table, kept.held(), action)));
    }
    return statements;
  }

  private static String options(Changefeed feed) {
    List<String> options = new ArrayList<>();
    options.add("MODE = " + Yql.text(feed.mode().name()));
    options.add("FORMAT = " + Yql.text(feed.format().name()));
    // An older YDB refuses an option that it does not know even when it is false.
    LITERAL_OPTIONS.stream()
        .filter(option -> option.isOn(feed))
        .forEach(option -> options.add(Changefeed.SHAPE.upperCaseYql(feed, List.of(option))));
    if (Changefeed.TOPIC_AUTO_PARTITIONING.isOn(feed)) {
      options.add("TOPIC_AUTO_PARTITIONING = 'ENABLED'");
    }
    feed.topicMinActivePartitions()
        .ifPresent(count -> options.add("TOPIC_MIN_ACTIVE_PARTITIONS = " + count));
    return String.join(", ", options);
  }

  static List<String> topicActions(Change.Alter<Changefeed> kept) {
    List<String> actions = new ArrayList<>();
    Changefeed after = Changefeed.SHAPE.withDefaults(kept.declared());
    if (!Changefeed.RETENTION_PERIOD.same(Changefeed.SHAPE.withDefaults(kept.held()), after)) {
      actions.add(
          "SET (" + Changefeed.SHAPE.yql(after, List.of(Changefeed.RETENTION_PERIOD)) + ")");
    }
    ConsumerChanges consumers = FeedChanges.consumers(kept);
    consumers.dropped().forEach(consumer -> actions.add(Consumers.drop(consumer)));
    consumers.altered().forEach(change -> actions.add(Consumers.alter(change)));
    Set<TopicConsumer> joining = new HashSet<>(consumers.added());
    joining.addAll(consumers.restarted());
    kept.declared().consumers().stream()
        .filter(joining::contains)
        .forEach(consumer -> actions.add(Consumers.add(consumer)));
    return actions;
  }

  private static String alterTopic(SchemePath table, Changefeed feed, String action) {
    return "ALTER TOPIC " + ChangefeedRules.topic(table, feed.name()).yql() + " " + action;
  }
}
