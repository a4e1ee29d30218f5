package ptahydb.engine.family.topic;

import static ptahydb.generated.TopicConsumer.SHAPE;
import static ptahydb.kernel.Reason.name;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.generated.TopicConsumer;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Draft;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.yql.Yql;

/** The consumers of a topic, whether it stands alone or keeps a changefeed. */
public final class Consumers {
  /** How YDB writes a GUID, which it names the consumer of a transfer that is given none. */
  private static final Pattern GENERATED = Pattern.compile("[0-9a-f]{4,8}(-[0-9a-f]{4,8}){3}");

  private static final List<Setting<TopicConsumer, ?>> SETTINGS =
      SHAPE.declarable().stream().filter(s -> !s.equals(TopicConsumer.NAME)).toList();

  private Consumers() {}

  public static void validate(List<TopicConsumer> consumers) {
    for (TopicConsumer consumer : consumers) {
      validateName(consumer.name());
      if (TopicConsumer.IMPORTANT.isOn(consumer) && consumer.availabilityPeriod().isPresent()) {
        throw Refusal.invalid(
            "consumer %s is important, so YDB keeps all it has not read and takes no %s",
            name(consumer.name()), TopicConsumer.AVAILABILITY_PERIOD);
      }
    }
  }

  public static void validateName(String consumer) {
    if (consumer.contains("/") || consumer.contains("|")) {
      throw Refusal.invalid(
          "the name of consumer %s holds a slash or a vertical bar", name(consumer));
    }
  }

  public static boolean isGenerated(String consumer) {
    return GENERATED.matcher(consumer).matches();
  }

  /** The consumers, with those that a transfer reads through marked as the transfer's. */
  public static List<TopicConsumer> marked(List<TopicConsumer> consumers, Predicate<String> read) {
    return consumers.stream().map(c -> read.test(c.name()) ? mark(c) : c).toList();
  }

  /** What a read found, as a declaration. YDB makes a transfer's own consumer by itself. */
  public static List<TopicConsumer> declared(List<TopicConsumer> held) {
    return held.stream().filter(c -> !isGenerated(c.name())).map(SHAPE::declared).toList();
  }

  /**
   * The wanted consumers, and the held ones that either side marks as a transfer's and that are not
   * declared. Those come and go with their transfer, so no other change checks or drops them.
   */
  public static List<TopicConsumer> reached(List<TopicConsumer> held, List<TopicConsumer> wanted) {
    List<TopicConsumer> declared =
        wanted.stream().filter(c -> !TopicConsumer.TRANSFER.isOn(c)).toList();
    Set<String> spared =
        Stream.concat(held.stream(), wanted.stream())
            .filter(TopicConsumer.TRANSFER::isOn)
            .map(TopicConsumer::name)
            .collect(Collectors.toCollection(HashSet::new));
    declared.forEach(consumer -> spared.remove(consumer.name()));
    return Stream.concat(
            declared.stream(),
            held.stream().filter(c -> spared.contains(c.name())).map(Consumers::mark))
        .toList();
  }

  private static TopicConsumer mark(TopicConsumer consumer) {
    return SHAPE.edit(consumer).set(TopicConsumer.TRANSFER, true).build();
  }

  static String definition(TopicConsumer consumer) {
    List<Setting<TopicConsumer, ?>> stated =
        SETTINGS.stream().filter(s -> s.isOn(consumer)).toList();
    return "CONSUMER "
        + Yql.name(consumer.name())
        + Yql.clause("WITH", SHAPE.yql(consumer, stated));
  }

  public static String add(TopicConsumer consumer) {
    return "ADD " + definition(consumer);
  }

  public static String drop(TopicConsumer consumer) {
    return "DROP CONSUMER " + Yql.name(consumer.name());
  }

  public static String alter(Change.Alter<TopicConsumer> change) {
    Draft<TopicConsumer> target = SHAPE.edit(SHAPE.withDefaults(change.declared()));
    if (change.held().availabilityPeriod().isPresent()
        && change.declared().availabilityPeriod().isEmpty()) {
      target.set(TopicConsumer.AVAILABILITY_PERIOD, Duration.ZERO);
    }
    return "ALTER CONSUMER "
        + Yql.name(change.declared().name())
        + Yql.clause("SET", SHAPE.yql(target.build(), SETTINGS));
  }
}
