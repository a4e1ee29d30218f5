package ptahydb.database.describe;

import com.google.protobuf.Message;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ptahydb.database.connection.Unrecognized;
import ptahydb.database.session.Session;
import ptahydb.engine.family.coordination.CoordinationRules;
import ptahydb.engine.family.secret.SecretRules;
import ptahydb.engine.family.topic.Consumers;
import ptahydb.engine.family.topic.TopicRules;
import ptahydb.generated.Access;
import ptahydb.generated.CoordinationNode;
import ptahydb.generated.Secret;
import ptahydb.generated.Topic;
import ptahydb.generated.TopicCodec;
import ptahydb.generated.TopicConsumer;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.model.Shape;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.ydb.coordination.DescribeNodeResult;
import ptahydb.wire.ydb.scheme.Entry;
import ptahydb.wire.ydb.topic.Consumer;
import ptahydb.wire.ydb.topic.DescribeTopicResult;
import ptahydb.wire.ydb.topic.MeteringMode;

/**
 * The standalone objects as YDB describes them. One that a change could damage in a part that no
 * declaration states is unread, so that no plan acts on a partial picture.
 */
public final class Descriptions {
  private Descriptions() {}

  public static Known<Topic> topic(Subject subject, DescribeTopicResult described) {
    return attempt(() -> {
      Topic topic =
          settings(TopicRules.INSTANCE, subject, described.toBuilder().clearConsumers().build());
      List<TopicConsumer> consumers =
          described.getConsumersList().stream().map(Descriptions::consumer).toList();
      return Topic.SHAPE
          .edit(topic)
          .set(Topic.CONSUMERS, Consumers.marked(consumers, Consumers::isGenerated))
          .set(Topic.UNSTATED, lines(remainder(described)))
          .set(Topic.ACCESS, access(described.getSelf()))
          .build();
    });
  }

  /**
   * An application's own codec has no name, so a list with one is among what no declaration states.
   */
  private static TopicConsumer consumer(Consumer described) {
    TopicConsumer known =
        NativeSettings.read(
            TopicConsumer.SHAPE,
            namesItsCodecs(described)
                ? described
                : described.toBuilder().clearSupportedCodecs().build());
    return unmodelled(described).isEmpty()
        ? known
        : TopicConsumer.SHAPE.edit(known).set(TopicConsumer.PARTIAL, true).build();
  }

  private static boolean namesItsCodecs(Consumer described) {
    return described.getSupportedCodecs().getCodecsList().stream()
        .allMatch(number ->
            Arrays.stream(TopicCodec.values())
                .anyMatch(codec -> codec.nativeName().equals(number.toString())));
  }

  /**
   * What a consumer holds beyond its model. Attributes that start with an underscore are YDB's own.
   */
  static Optional<Reason> unmodelled(Consumer described) {
    boolean more =
        !namesItsCodecs(described)
            || described.getAttributesMap().keySet().stream().anyMatch(key -> !key.startsWith("_"));
    return Unrecognized.in(described)
        .or(() ->
            Optional.of(Reason.of("attributes, or an application's own codec")).filter(_ -> more))
        .map(what -> Reason.of("consumer %s holds %s", Reason.name(described.getName()), what));
  }

  /**
   * What a topic holds beyond its model, which no statement of a plan names. A serverless database
   * meters every new topic in request units, and a cluster may derive every topic's read quotas
   * from twice its write speed, so neither is a setting of the topic's own.
   */
  private static List<Reason> remainder(DescribeTopicResult described) {
    long readSpeed = described.getPartitionConsumerReadSpeedBytesPerSecond();
    long totalReadSpeed = described.getPartitionTotalReadSpeedBytesPerSecond();
    boolean ownQuota =
        readSpeed == 0
            ? totalReadSpeed != 0
            : readSpeed != 2 * described.getPartitionWriteSpeedBytesPerSecond()
                || totalReadSpeed % readSpeed != 0;
    Stream<Reason> settings =
        Stream.of(
                Map.entry("a storage limit", described.getRetentionStorageMb() != 0),
                Map.entry(
                    "a partition limit",
                    described.getPartitioningSettings().getPartitionCountLimit() != 0),
                Map.entry(
                    "reserved capacity",
                    described.getMeteringMode() == MeteringMode.METERING_MODE_RESERVED_CAPACITY),
                Map.entry("a read quota", ownQuota),
                Map.entry("a metrics level", described.hasMetricsLevel()),
                Map.entry("deduplication", described.getContentBasedDeduplication()))
            .filter(Map.Entry::getValue)
            .map(setting -> Reason.of("it has %s", Reason.term(setting.getKey())));
    return Stream.of(
            settings,
            described.getConsumersList().stream()
                .flatMap(consumer -> unmodelled(consumer).stream()),
            unknownIn(described.toBuilder().clearConsumers().build()).stream())
        .flatMap(part -> part)
        .toList();
  }

  private static List<String> lines(List<Reason> clauses) {
    return clauses.stream().map(Reason::line).toList();
  }

  /** An alteration names only known fields, and YDB keeps the others. */
  private static Optional<Reason> unknownIn(Message described) {
    return Unrecognized.in(described).map(unknown -> Reason.of("it holds %s", unknown));
  }

  public static Known<CoordinationNode> node(Subject subject, DescribeNodeResult described) {
    return attempt(() -> {
      CoordinationNode node = settings(CoordinationRules.INSTANCE, subject, described.getConfig());
      return CoordinationNode.SHAPE
          .edit(node)
          .set(CoordinationNode.UNSTATED, lines(unknownIn(described).stream().toList()))
          .set(CoordinationNode.ACCESS, access(described.getSelf()))
          .build();
    });
  }

  /**
   * A secret's entry is all that YDB shows of it. It inherits no right, so a user who was given its
   * directory later lists it and may not describe it.
   */
  static Optional<Known<Secret>> secret(Session session, Subject subject, String path) {
    try {
      return session
          .connection()
          .describePath(path)
          .filter(entry -> entry.getType() == Entry.Type.SECRET)
          .map(entry ->
              new Known.Present<>(withAccess(Secret.SHAPE, SecretRules.at(subject.path()), entry)));
    } catch (Refusal refusal) {
      refusal.rethrowIfUnavailable();
      return Optional.of(new Known.Unread<>(refusal.reason()));
    }
  }

  /** The value with the owner and the grants of its entry, as its setting {@code access}. */
  static <T> T withAccess(Shape<T> shape, T value, Entry entry) {
    return shape.edit(value).set(accessOf(shape).orElseThrow(), access(entry)).build();
  }

  @SuppressWarnings("unchecked") // Every model holds that record under that key.
  public static <T> Optional<Setting<T, Access>> accessOf(Shape<T> shape) {
    return shape.setting("access").map(setting -> (Setting<T, Access>) setting);
  }

  /** The settings a description holds, if a declaration could have asked for them. */
  static <T> T settings(FamilyRules<T> rules, Subject subject, Message described) {
    T held = rules.withoutIdle(NativeSettings.read(rules.model().shape(), described));
    rules.validate(subject, held);
    return held;
  }

  static void requireRecognized(Message described) {
    Unrecognized.in(described)
        .ifPresent(unknown -> {
          throw Refusal.unsupported("it holds %s, which this provider does not know", unknown);
        });
  }

  /** What a reader of a description refuses is unread. */
  static <T> Known<T> attempt(Supplier<T> read) {
    try {
      return new Known.Present<>(read.get());
    } catch (Refusal refusal) {
      return new Known.Unread<>(refusal.reason());
    }
  }

  /** Each is a permission, a space and a subject, in sorted order. */
  public static List<String> grants(List<ptahydb.wire.ydb.scheme.Permissions> permissions) {
    return permissions.stream()
        .flatMap(held ->
            held.getPermissionNamesList().stream().map(name -> name + " " + held.getSubject()))
        .distinct()
        .sorted()
        .toList();
  }

  private static Access access(Entry entry) {
    List<String> grants = grants(entry.getPermissionsList());
    return new Access(Optional.of(entry.getOwner()).filter(owner -> !owner.isEmpty()), grants);
  }
}
