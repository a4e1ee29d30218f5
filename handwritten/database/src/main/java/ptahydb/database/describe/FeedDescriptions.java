package ptahydb.database.describe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import ptahydb.engine.family.changefeed.ChangefeedRules;
import ptahydb.engine.family.topic.Consumers;
import ptahydb.generated.Changefeed;
import ptahydb.generated.Changefeeds;
import ptahydb.generated.PartitioningStrategy;
import ptahydb.generated.Topic;
import ptahydb.generated.TopicConsumer;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Memo;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.Draft;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.source.Json;
import ptahydb.wire.ydb.table.ChangefeedDescription;
import ptahydb.wire.ydb.table.ChangefeedDescription.State;
import ptahydb.wire.ydb.table.DescribeTableResult;
import ptahydb.wire.ydb.topic.DescribeTopicResult;

/** A table's changefeeds as YDB describes them: each in the table's description, and as a topic. */
final class FeedDescriptions {
  private static final String BINDING = "__async_replication";
  private static final Set<String> BINDING_KEYS =
      Set.of("path", "id", "supports_topic_autopartitioning");

  private static final List<Setting<Topic, ?>> OF_TOPIC =
      List.of(
          Topic.MIN_ACTIVE_PARTITIONS,
          Topic.AUTO_PARTITIONING_STRATEGY,
          Topic.RETENTION_PERIOD,
          Topic.CONSUMERS);

  private static final Memo<ChangefeedDescription, Changefeed> FEEDS = new Memo<>();
  private static final Memo<DescribeTopicResult, Topic> TOPICS = new Memo<>();

  private final List<ChangefeedDescription> feeds;
  private final Map<String, DescribeTopicResult> topics = new HashMap<>();

  /**
   * Makes every call at once, so that one that fails is a failed read and is not taken for a
   * changefeed that no model holds. No plan touches a replication's stream, so its topic is not
   * read.
   */
  FeedDescriptions(
      DescribeTableResult table, Function<String, Optional<DescribeTopicResult>> topic) {
    feeds = table.getChangefeedsList();
    feeds.stream()
        .filter(feed -> feed.getAttributesCount() == 0)
        .forEach(feed ->
            topic.apply(feed.getName()).ifPresent(found -> topics.put(feed.getName(), found)));
  }

  /** Refuses the whole set if it holds one that no declaration could state. */
  Changefeeds of(YdbTable table) {
    return new Changefeeds(
        feeds.stream()
            .sorted(Comparator.comparing(ChangefeedDescription::getName))
            .map(feed -> Refusal.concerning(name(feed.getName()), () -> changefeed(table, feed)))
            .toList());
  }

  private Changefeed changefeed(YdbTable table, ChangefeedDescription described) {
    Draft<Changefeed> feed =
        Changefeed.SHAPE.edit(
            FEEDS.of(described, held -> NativeSettings.read(Changefeed.SHAPE, held)));
    if (described.getAttributesCount() > 0) {
      return feed.set(Changefeed.REPLICA, replica(described.getAttributesMap())).build();
    }
    Descriptions.requireRecognized(described);
    if (!described.getAwsRegion().isEmpty() || described.getState() == State.STATE_UNSPECIFIED) {
      throw Refusal.unsupported("it has an AWS region, or no state");
    }
    feed.set(Changefeed.DISABLED, described.getState() == State.STATE_DISABLED);
    // The state shows a scan before its first progress does.
    feed.set(
        Changefeed.INITIAL_SCAN,
        described.hasInitialScanProgress() || described.getState() == State.STATE_INITIAL_SCAN);
    DescribeTopicResult topic = topics.get(described.getName());
    if (topic == null) {
      throw Refusal.precondition(
          "YDB does not describe its topic: it is being added or dropped, or the user may not read it");
    }
    addTopic(feed, table, topic);
    return Changefeed.SHAPE.withoutDefaults(feed.build());
  }

  private static void addTopic(
      Draft<Changefeed> feed, YdbTable table, DescribeTopicResult described) {
    for (var consumer : described.getConsumersList()) {
      Descriptions.unmodelled(consumer)
          .ifPresent(why -> {
            throw Refusal.unsupported("%s", why);
          });
    }
    Topic topic =
        TOPICS.of(
            described.toBuilder().clearSelf().clearPartitions().build(),
            held -> NativeSettings.read(Topic.SHAPE, OF_TOPIC, held));
    PartitioningStrategy strategy = Topic.AUTO_PARTITIONING_STRATEGY.resolvedIn(topic);
    if (strategy != PartitioningStrategy.DISABLED && strategy != PartitioningStrategy.SCALE_UP) {
      throw Refusal.unsupported(
          "its topic has the auto-partitioning strategy %s", term(strategy.spelling()));
    }
    feed.set(Changefeed.TOPIC_AUTO_PARTITIONING, strategy == PartitioningStrategy.SCALE_UP)
        .set(Changefeed.RETENTION_PERIOD, Topic.RETENTION_PERIOD.resolvedIn(topic))
        .set(
            Changefeed.CONSUMERS,
            Consumers.marked(topic.consumers(), Consumers::isGenerated).stream()
                .sorted(Comparator.comparing(TopicConsumer::name))
                .toList());
    // On any other key the count is the table's own, which no statement could ask for again.
    topic
        .minActivePartitions()
        .filter(count -> count > 1 && ChangefeedRules.splitsEvenly(table))
        .ifPresent(count -> feed.set(Changefeed.TOPIC_MIN_ACTIVE_PARTITIONS, count));
  }

  /** The path that a replication's controller writes on the streams that it owns. */
  private static String replica(Map<String, String> attributes) {
    if (attributes.keySet().equals(Set.of(BINDING))) {
      Mapping binding =
          Refusal.concerning(
              term(BINDING),
              () ->
                  Binder.mapping(Json.read(attributes.getOrDefault(BINDING, "").getBytes(UTF_8))));
      Map<String, String> fields = new HashMap<>();
      binding
          .entries()
          .forEach(entry ->
              fields.put(
                  entry.key(),
                  entry.value() instanceof Declaration.Scalar scalar ? scalar.text() : ""));
      String path = fields.getOrDefault("path", "");
      if (fields.keySet().equals(BINDING_KEYS)
          && fields.getOrDefault("id", "").matches("[1-9][0-9]*")
          && path.startsWith("/")) {
        return path;
      }
    }
    throw Refusal.unsupported("it has attributes");
  }
}
