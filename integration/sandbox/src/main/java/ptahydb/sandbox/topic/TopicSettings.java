package ptahydb.sandbox.topic;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.ALREADY_EXISTS;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.NOT_FOUND;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;

import com.google.protobuf.ByteString;
import java.util.List;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Fields;
import ptahydb.sandbox.core.Line;
import ptahydb.sandbox.core.Release;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.topic.YdbTopic;
import tech.ydb.proto.topic.YdbTopic.AlterAutoPartitioningSettings;
import tech.ydb.proto.topic.YdbTopic.AlterAutoPartitioningWriteSpeedStrategy;
import tech.ydb.proto.topic.YdbTopic.AlterConsumer;
import tech.ydb.proto.topic.YdbTopic.AlterPartitioningSettings;
import tech.ydb.proto.topic.YdbTopic.AlterTopicRequest;
import tech.ydb.proto.topic.YdbTopic.AutoPartitioningSettings;
import tech.ydb.proto.topic.YdbTopic.AutoPartitioningStrategy;
import tech.ydb.proto.topic.YdbTopic.Codec;
import tech.ydb.proto.topic.YdbTopic.CreateTopicRequest;
import tech.ydb.proto.topic.YdbTopic.DescribeTopicResult;
import tech.ydb.proto.topic.YdbTopic.SupportedCodecs;

/** The settings and consumers of a topic, as YDB fills them in, checks and describes them. */
final class TopicSettings {
  private static final long WRITE_SPEED = 1 << 20;
  private static final int STREAMING_CONSUMER_FIELD = 9;
  private static final int MAX_PARTITIONS = 35_000;
  private static final AutoPartitioningStrategy DISABLED =
      AutoPartitioningStrategy.AUTO_PARTITIONING_STRATEGY_DISABLED;

  private final DescribeTopicResult.Builder topic;
  private final Release release;

  private TopicSettings(DescribeTopicResult.Builder topic, Release release) {
    this.topic = topic;
    this.release = release;
  }

  static DescribeTopicResult created(CreateTopicRequest request, Release release) {
    Fields.refuse(request, "attributes");
    refuseMetering(request.getMeteringModeValue());
    long speed = orElse(request.getPartitionWriteSpeedBytesPerSecond(), WRITE_SPEED);
    var topic =
        DescribeTopicResult.newBuilder()
            .setRetentionPeriod(
                seconds(
                    request.hasRetentionPeriod()
                        ? request.getRetentionPeriod().getSeconds()
                        : 86_400))
            .setRetentionStorageMb(request.getRetentionStorageMb())
            .setPartitionWriteSpeedBytesPerSecond(speed)
            .setPartitionWriteBurstBytes(orElse(request.getPartitionWriteBurstBytes(), speed))
            .putAttributes("_partitions_per_tablet", "1")
            .putAttributes("_message_group_seqno_retention_period_ms", "1382400000")
            .putAttributes("_max_partition_message_groups_seqno_stored", "6000000");
    var settings = new TopicSettings(topic, release);
    settings.codecs(request.getSupportedCodecs());
    settings.partitioning(request.getPartitioningSettings());
    request.getConsumersList().forEach(consumer -> settings.addConsumer(consumer, BAD_REQUEST));
    return settings.checked();
  }

  static DescribeTopicResult altered(
      DescribeTopicResult held, AlterTopicRequest request, Release release) {
    Fields.refuse(request, "alter_attributes");
    refuseMetering(request.getSetMeteringModeValue());
    var topic = held.toBuilder();
    var settings = new TopicSettings(topic, release);
    settings.partitioning(request.getAlterPartitioningSettings());
    if (request.hasSetRetentionPeriod()) {
      topic.setRetentionPeriod(seconds(request.getSetRetentionPeriod().getSeconds()));
    }
    if (request.hasSetRetentionStorageMb()) {
      topic.setRetentionStorageMb(request.getSetRetentionStorageMb());
    }
    // The burst does not follow a change of the speed.
    if (request.hasSetPartitionWriteSpeedBytesPerSecond()) {
      topic.setPartitionWriteSpeedBytesPerSecond(
          orElse(request.getSetPartitionWriteSpeedBytesPerSecond(), WRITE_SPEED));
    }
    if (request.hasSetPartitionWriteBurstBytes()) {
      topic.setPartitionWriteBurstBytes(
          orElse(
              request.getSetPartitionWriteBurstBytes(),
              topic.getPartitionWriteSpeedBytesPerSecond()));
    }
    if (request.hasSetSupportedCodecs()) {
      settings.codecs(request.getSetSupportedCodecs());
    }
    request.getDropConsumersList().forEach(name -> topic.removeConsumers(settings.position(name)));
    request
        .getAddConsumersList()
        .forEach(consumer -> settings.addConsumer(consumer, ALREADY_EXISTS));
    request.getAlterConsumersList().forEach(settings::alterConsumer);
    return settings.checked();
  }

  /** The thresholds are 90 and 30 for a topic created with a strategy, and else 80 and 20. */
  private void partitioning(YdbTopic.PartitioningSettings asked) {
    long min = orElse(asked.getMinActivePartitions(), 1);
    var held =
        topic
            .getPartitioningSettingsBuilder()
            .setMinActivePartitions(min)
            .setMaxActivePartitions(1);
    var automatic = held.getAutoPartitioningSettingsBuilder().setStrategy(DISABLED);
    var speed =
        automatic
            .getPartitionWriteSpeedBuilder()
            .setStabilizationWindow(seconds(300))
            .setUpUtilizationPercent(80)
            .setDownUtilizationPercent(20);
    if (asked.hasAutoPartitioningSettings()
        && asked.getAutoPartitioningSettings().getStrategy() != DISABLED) {
      held.setMaxActivePartitions(orElse(asked.getMaxActivePartitions(), min));
      speed.setUpUtilizationPercent(90).setDownUtilizationPercent(30);
      automatic.mergeFrom(asked.getAutoPartitioningSettings());
    }
  }

  /** While auto-partitioning is off, YDB accepts its settings and keeps none of them. */
  private void partitioning(AlterPartitioningSettings change) {
    var held = topic.getPartitioningSettingsBuilder();
    if (change.hasSetMinActivePartitions()) {
      long min = orElse(change.getSetMinActivePartitions(), 1);
      Failure.refuseIf(
          min < held.getMinActivePartitions(),
          BAD_REQUEST,
          "Invalid total groups count specified: " + min);
      held.setMinActivePartitions(min);
    }
    var automatic = held.getAutoPartitioningSettingsBuilder();
    AlterAutoPartitioningSettings asked = change.getAlterAutoPartitioningSettings();
    if (asked.getSetStrategyValue() != 0) {
      Failure.refuseIf(
          asked.getSetStrategy() == DISABLED && automatic.getStrategy() != DISABLED,
          BAD_REQUEST,
          "Can't disable auto partitioning.");
      automatic.setStrategy(asked.getSetStrategy());
    }
    if (automatic.getStrategy() == DISABLED) {
      return;
    }
    if (change.hasSetMaxActivePartitions()) {
      held.setMaxActivePartitions(change.getSetMaxActivePartitions());
    }
    AlterAutoPartitioningWriteSpeedStrategy speed = asked.getSetPartitionWriteSpeed();
    var heldSpeed = automatic.getPartitionWriteSpeedBuilder();
    if (speed.hasSetUpUtilizationPercent()) {
      heldSpeed.setUpUtilizationPercent(speed.getSetUpUtilizationPercent());
    }
    if (speed.hasSetDownUtilizationPercent()) {
      heldSpeed.setDownUtilizationPercent(speed.getSetDownUtilizationPercent());
    }
    if (speed.hasSetStabilizationWindow()) {
      heldSpeed.setStabilizationWindow(seconds(speed.getSetStabilizationWindow().getSeconds()));
    }
  }

  private void codecs(SupportedCodecs codecs) {
    topic.clearSupportedCodecs();
    if (known(codecs).getCodecsCount() > 0) {
      topic.setSupportedCodecs(codecs);
    }
  }

  private void addConsumer(YdbTopic.Consumer declared, StatusCode duplicate) {
    Fields.refuse(declared, "attributes", "consumer_stats");
    String name = declared.getName();
    Failure.refuseIf(
        name.isEmpty() || name.contains("/") || name.contains("|"),
        BAD_REQUEST,
        "consumer '" + name + "' has illegal symbols");
    Failure.refuseIf(names().contains(name), duplicate, "Duplicate consumer name " + name);
    var consumer = declared.toBuilder().putAttributes("_service_type", "data-streams");
    if (!release.before(Line.V26_2)) {
      consumer.setUnknownFields(Fields.newer(STREAMING_CONSUMER_FIELD, ByteString.EMPTY));
    }
    topic.addConsumers(described(consumer));
  }

  private void alterConsumer(AlterConsumer change) {
    Fields.refuse(change, "alter_attributes");
    int position = position(change.getName());
    var consumer = topic.getConsumers(position).toBuilder();
    if (change.hasSetImportant()) {
      consumer.setImportant(change.getSetImportant());
    }
    if (change.hasSetReadFrom()) {
      consumer.setReadFrom(change.getSetReadFrom());
    }
    if (change.hasSetSupportedCodecs()) {
      consumer.setSupportedCodecs(change.getSetSupportedCodecs());
    }
    if (change.hasSetAvailabilityPeriod()) {
      consumer.setAvailabilityPeriod(change.getSetAvailabilityPeriod());
    }
    if (change.hasResetAvailabilityPeriod()) {
      consumer.clearAvailabilityPeriod();
    }
    topic.setConsumers(position, described(consumer));
  }

  private YdbTopic.Consumer described(YdbTopic.Consumer.Builder consumer) {
    consumer.getReadFromBuilder().clearNanos();
    if (known(consumer.getSupportedCodecs()).getCodecsCount() == 0) {
      consumer.clearSupportedCodecs();
    }
    // Before 25.4 the topic service has no such field. A period of zero is none.
    if (release.before(Line.V25_4) || consumer.getAvailabilityPeriod().getAllFields().isEmpty()) {
      consumer.clearAvailabilityPeriod();
    }
    Failure.refuseIf(
        consumer.getImportant() && consumer.hasAvailabilityPeriod(),
        BAD_REQUEST,
        "Consumer '%s' has both an important flag and a limited availability_period, which are mutually exclusive"
            .formatted(consumer.getName()));
    return consumer.build();
  }

  private DescribeTopicResult checked() {
    YdbTopic.PartitioningSettings partitioning = topic.getPartitioningSettings();
    AutoPartitioningSettings automatic = partitioning.getAutoPartitioningSettings();
    long min = partitioning.getMinActivePartitions();
    Failure.refuseIf(
        min < 1
            || min > MAX_PARTITIONS
            || (automatic.getStrategy() != DISABLED && partitioning.getMaxActivePartitions() < min)
            || automatic.getPartitionWriteSpeed().getUpUtilizationPercent() > 100
            || automatic.getPartitionWriteSpeed().getDownUtilizationPercent() > 100,
        BAD_REQUEST,
        "Invalid total partition count specified: " + min);
    Failure.refuseIf(
        topic.getRetentionPeriod().getSeconds() <= 0,
        BAD_REQUEST,
        "retention_period must be positive");
    while (topic.getPartitionsCount() < min) {
      int id = topic.getPartitionsCount();
      topic.addPartitionsBuilder().setPartitionId(id).setActive(true);
    }
    return topic.build();
  }

  private int position(String consumer) {
    int position = names().indexOf(consumer);
    Failure.refuseIf(position < 0, NOT_FOUND, "The topic has no consumer " + consumer);
    return position;
  }

  private List<String> names() {
    return topic.getConsumersList().stream().map(YdbTopic.Consumer::getName).toList();
  }

  private static SupportedCodecs known(SupportedCodecs codecs) {
    for (int codec : codecs.getCodecsList()) {
      Failure.refuseIf(
          codec == 0 || (Codec.forNumber(codec) == null && codec < Codec.CODEC_CUSTOM_VALUE),
          BAD_REQUEST,
          "Unknown codec with value " + codec);
    }
    return codecs;
  }

  private static void refuseMetering(int mode) {
    Failure.refuseIf(
        mode != 0,
        PRECONDITION_FAILED,
        "Metering mode can only be specified in a serverless database");
  }

  private static long orElse(long value, long whenZero) {
    return value == 0 ? whenZero : value;
  }

  private static com.google.protobuf.Duration seconds(long seconds) {
    return com.google.protobuf.Duration.newBuilder().setSeconds(seconds).build();
  }
}
