package ptahydb.engine.family.topic;

import static ptahydb.generated.Topic.AUTO_PARTITIONING_STRATEGY;
import static ptahydb.generated.Topic.MAX_ACTIVE_PARTITIONS;
import static ptahydb.generated.Topic.MIN_ACTIVE_PARTITIONS;
import static ptahydb.kernel.Reason.name;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import ptahydb.generated.PartitioningStrategy;
import ptahydb.generated.Topic;
import ptahydb.generated.TopicConsumer;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Draft;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.Subject;

/** What YDB does with a topic that a table of settings cannot say. */
public final class TopicRules implements FamilyRules<Topic> {
  public static final TopicRules INSTANCE = new TopicRules();

  /** YDB takes these without a strategy, and then keeps nothing of them. */
  private static final List<Setting<Topic, ?>> SHAPING = Topic.SHAPE.group("auto_partitioning");

  private TopicRules() {}

  @Override
  public Model<Topic> model() {
    return Topic.MODEL;
  }

  @Override
  public void validate(Subject subject, Topic topic) {
    for (Setting<Topic, ?> setting : SHAPING) {
      if (!autoPartitions(topic) && setting.in(topic).isPresent()) {
        throw Refusal.invalid(
            "%s has no effect without auto-partitioning; declare %s as scale_up, scale_up_and_down"
                + " or paused",
            setting, AUTO_PARTITIONING_STRATEGY);
      }
    }
    if (topic.maxActivePartitions().orElse(Long.MAX_VALUE)
        < MIN_ACTIVE_PARTITIONS.resolvedIn(topic)) {
      throw Refusal.invalid("%s is below %s", MAX_ACTIVE_PARTITIONS, MIN_ACTIVE_PARTITIONS);
    }
    Consumers.validate(topic.consumers());
  }

  public static Topic with(Topic topic, List<TopicConsumer> consumers) {
    return Topic.SHAPE.edit(topic).set(Topic.CONSUMERS, consumers).build();
  }

  @Override
  public Topic declared(Topic held) {
    return with(Topic.SHAPE.declared(held), Consumers.declared(held.consumers()));
  }

  @Override
  public Topic outcome(Topic held, Topic declared) {
    return effective(with(declared, Consumers.reached(held.consumers(), declared.consumers())));
  }

  @Override
  public boolean same(Topic held, Topic planned) {
    return satisfies(held, planned);
  }

  @Override
  public Topic withoutIdle(Topic topic) {
    if (autoPartitions(topic)) {
      return topic;
    }
    Draft<Topic> draft = Topic.SHAPE.edit(topic);
    SHAPING.forEach(draft::clear);
    return draft.build();
  }

  @Override
  public void check(Change<Topic> change, Capabilities target) {
    if (!(change instanceof Change.Alter<Topic>(Topic held, Topic declared))) {
      return;
    }
    Set<String> restarted =
        ConsumerChanges.between(held.consumers(), declared.consumers()).restarted().stream()
            .map(TopicConsumer::name)
            .collect(Collectors.toSet());
    for (TopicConsumer consumer : held.consumers()) {
      if (TopicConsumer.PARTIAL.isOn(consumer) && restarted.contains(consumer.name())) {
        throw Refusal.unsupported(
            "YDB empties the codecs of consumer %s only by adding it anew, which would lose what no declaration states",
            name(consumer.name()));
      }
    }
    if (autoPartitions(held) && !autoPartitions(declared)) {
      throw Refusal.unsupported(
          "YDB does not switch auto-partitioning off once it is on; declare %s as paused",
          AUTO_PARTITIONING_STRATEGY);
    }
  }

  @Override
  public List<String> statements(Subject subject, Change<Topic> change) {
    return switch (change) {
      case Change.Create<Topic>(Topic topic) -> List.of(TopicYql.create(subject.path(), topic));
      case Change.Drop<Topic> _ -> List.of("DROP TOPIC " + subject.path().yql());
      case Change.Alter<Topic>(Topic held, Topic declared) ->
          TopicYql.alter(
              subject.path(),
              effective(held),
              effective(declared),
              ConsumerChanges.between(held.consumers(), declared.consumers()));
    };
  }

  @Override
  public Hazard hazard(Change<Topic> change) {
    return switch (change) {
      case Change.Create<Topic> _ -> Hazard.additive("creates a topic");
      case Change.Drop<Topic> _ ->
          Hazard.destructive("the topic's messages and its consumers' positions are lost");
      case Change.Alter<Topic>(Topic held, Topic declared) ->
          ConsumerChanges.between(held.consumers(), declared.consumers()).dropped().isEmpty()
              ? Hazard.behavioral("changes how the topic keeps and serves its messages")
              : Hazard.destructive("a consumer is dropped and its position is lost");
    };
  }

  @Override
  public Optional<Reason> irrecoverable(Change<Topic> change) {
    return FamilyRules.super
        .irrecoverable(change)
        .or(() ->
            change instanceof Change.Alter<Topic>(Topic held, Topic declared)
                ? expired(Topic.RETENTION_PERIOD, held, declared)
                : Optional.empty());
  }

  /** What going back to a longer retention leaves undone. */
  public static <T> Optional<Reason> expired(Setting<T, Duration> retention, T held, T declared) {
    return Optional.of(Reason.of("messages that the shorter retention has deleted do not return"))
        .filter(_ -> retention.resolvedIn(declared).compareTo(retention.resolvedIn(held)) < 0);
  }

  /** A topic keeps the partitions it gained, and auto-partitioning can only be paused. */
  @Override
  public Topic nearest(Topic state, Topic earlier) {
    Draft<Topic> reachable = Topic.SHAPE.edit(FamilyRules.super.nearest(state, earlier));
    if (autoPartitions(state) && !autoPartitions(earlier)) {
      SHAPING.forEach(setting -> reachable.copy(setting, state));
      reachable.set(AUTO_PARTITIONING_STRATEGY, PartitioningStrategy.PAUSED);
    }
    long least = MIN_ACTIVE_PARTITIONS.resolvedIn(state);
    reachable
        .optional(MAX_ACTIVE_PARTITIONS)
        .ifPresent(most -> reachable.set(MAX_ACTIVE_PARTITIONS, Math.max(most, least)));
    return reachable.build();
  }

  /** The settings that shape auto-partitioning come with it, and are no limits of their own. */
  @Override
  public Optional<Reason> unrestored(Topic earlier, Topic reached) {
    if (autoPartitions(earlier) || !autoPartitions(reached)) {
      return FamilyRules.super.unrestored(earlier, reached);
    }
    Reason paused = Reason.of("it keeps auto-partitioning, with auto_partitioning_strategy paused");
    return Optional.of(
        MIN_ACTIVE_PARTITIONS.same(earlier, reached)
            ? paused
            : Reason.of("%s, and the partitions that min_active_partitions added", paused));
  }

  private static boolean autoPartitions(Topic topic) {
    return AUTO_PARTITIONING_STRATEGY.resolvedIn(topic) != PartitioningStrategy.DISABLED;
  }
}
