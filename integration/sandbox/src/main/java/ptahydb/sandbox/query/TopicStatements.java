package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;

import com.google.protobuf.Empty;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Line;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.topic.Topic;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.yql.Setting;
import ptahydb.sandbox.yql.Statement;
import ptahydb.sandbox.yql.TopicClause;
import tech.ydb.proto.topic.YdbTopic.AlterAutoPartitioningSettings;
import tech.ydb.proto.topic.YdbTopic.AlterConsumer;
import tech.ydb.proto.topic.YdbTopic.AlterPartitioningSettings;
import tech.ydb.proto.topic.YdbTopic.AlterTopicRequest;
import tech.ydb.proto.topic.YdbTopic.AutoPartitioningStrategy;
import tech.ydb.proto.topic.YdbTopic.Codec;
import tech.ydb.proto.topic.YdbTopic.CreateTopicRequest;
import tech.ydb.proto.topic.YdbTopic.SupportedCodecs;

/** Compiles statements on topics into native requests, to be run later. */
record TopicStatements(SchemeTree tree, Release release, Expressions expressions) {
  private static final Map<String, AutoPartitioningStrategy> STRATEGIES =
      Map.of(
          "disabled", AutoPartitioningStrategy.AUTO_PARTITIONING_STRATEGY_DISABLED,
          "paused", AutoPartitioningStrategy.AUTO_PARTITIONING_STRATEGY_PAUSED,
          "scale_up", AutoPartitioningStrategy.AUTO_PARTITIONING_STRATEGY_SCALE_UP,
          "scale_up_and_down",
              AutoPartitioningStrategy.AUTO_PARTITIONING_STRATEGY_SCALE_UP_AND_DOWN);

  private static final Map<String, Codec> CODECS =
      Map.of(
          "raw",
          Codec.CODEC_RAW,
          "gzip",
          Codec.CODEC_GZIP,
          "lzop",
          Codec.CODEC_LZOP,
          "zstd",
          Codec.CODEC_ZSTD,
          "custom",
          Codec.CODEC_CUSTOM);

  Runnable create(Statement.CreateTopic statement) {
    AlterTopicRequest stated = request(statement.clauses());
    var request =
        CreateTopicRequest.newBuilder()
            .setSupportedCodecs(stated.getSetSupportedCodecs())
            .setPartitionWriteSpeedBytesPerSecond(stated.getSetPartitionWriteSpeedBytesPerSecond())
            .setPartitionWriteBurstBytes(stated.getSetPartitionWriteBurstBytes())
            .addAllConsumers(stated.getAddConsumersList());
    if (stated.getSetRetentionPeriod().getSeconds() > 0) {
      request.setRetentionPeriod(stated.getSetRetentionPeriod());
    }
    AlterPartitioningSettings counts = stated.getAlterPartitioningSettings();
    AlterAutoPartitioningSettings automatic = counts.getAlterAutoPartitioningSettings();
    var partitioning =
        request
            .getPartitioningSettingsBuilder()
            .setMinActivePartitions(counts.getSetMinActivePartitions())
            .setMaxActivePartitions(counts.getSetMaxActivePartitions());
    if (automatic.hasSetStrategy()) {
      partitioning
          .getAutoPartitioningSettingsBuilder()
          .setStrategy(automatic.getSetStrategy())
          .getPartitionWriteSpeedBuilder()
          .setStabilizationWindow(automatic.getSetPartitionWriteSpeed().getSetStabilizationWindow())
          .setUpUtilizationPercent(
              automatic.getSetPartitionWriteSpeed().getSetUpUtilizationPercent())
          .setDownUtilizationPercent(
              automatic.getSetPartitionWriteSpeed().getSetDownUtilizationPercent());
    }
    return () -> {
      if (!statement.ifAbsent() || tree.find(statement.path(), Topic.class).isEmpty()) {
        tree.create(statement.path(), new Topic(request.build(), release));
      }
    };
  }

  Runnable alter(Statement.AlterTopic statement) {
    AlterTopicRequest request = request(statement.clauses());
    return unlessMissing(
        statement.ifPresent(),
        statement.path(),
        () -> tree.get(statement.path(), Topic.class).alter(request));
  }

  Runnable drop(Statement.DropTopic statement) {
    return unlessMissing(
        statement.ifPresent(), statement.path(), () -> tree.drop(statement.path(), Topic.class));
  }

  private Runnable unlessMissing(boolean ifPresent, SchemePath path, Runnable action) {
    return () -> {
      if (!ifPresent || tree.exists(path)) {
        action.run();
      }
    };
  }

  private AlterTopicRequest request(List<TopicClause> clauses) {
    var request = AlterTopicRequest.newBuilder();
    for (TopicClause clause : clauses) {
      switch (clause) {
        case TopicClause.SetSettings(List<Setting> settings) ->
            settings.forEach(setting -> apply(new SettingValue(setting, expressions), request));
        // 26.2.1.14 takes RESET and changes nothing; 25.1.4.7 cannot parse it.
        case TopicClause.Reset _ ->
            Failure.refuseIf(
                release.before(Line.V26_2),
                GENERIC_ERROR,
                "RESET is currently not supported for topic options");
        case TopicClause.DropConsumer(String name) -> request.addDropConsumers(name);
        case TopicClause.AddConsumer(String name, List<Setting> settings) -> {
          AlterConsumer.Builder stated = consumer(name, settings);
          request
              .addAddConsumersBuilder()
              .setName(name)
              .setImportant(stated.getSetImportant())
              .setReadFrom(stated.getSetReadFrom())
              .setSupportedCodecs(stated.getSetSupportedCodecs())
              .setAvailabilityPeriod(stated.getSetAvailabilityPeriod());
        }
        case TopicClause.ChangeConsumer(
                String name,
                List<Setting> settings,
                List<String> resets) -> {
          AlterConsumer.Builder change = consumer(name, settings);
          for (String reset : resets) {
            if (!reset.equalsIgnoreCase("availability_period") || release.before(Line.V25_4)) {
              throw Failure.unsupported("a RESET of the consumer setting " + reset);
            }
            change.setResetAvailabilityPeriod(Empty.getDefaultInstance());
          }
          request.addAlterConsumers(change);
        }
      }
    }
    return request.build();
  }

  private static void apply(SettingValue value, AlterTopicRequest.Builder request) {
    var partitioning = request.getAlterPartitioningSettingsBuilder();
    var automatic = partitioning.getAlterAutoPartitioningSettingsBuilder();
    var speed = automatic.getSetPartitionWriteSpeedBuilder();
    switch (value.name()) {
      case "min_active_partitions" -> partitioning.setSetMinActivePartitions(value.count());
      case "max_active_partitions" -> partitioning.setSetMaxActivePartitions(value.count());
      case "auto_partitioning_strategy" ->
          automatic.setSetStrategy(value.choose(value.text(), STRATEGIES));
      case "auto_partitioning_up_utilization_percent" ->
          speed.setSetUpUtilizationPercent((int) value.count());
      case "auto_partitioning_down_utilization_percent" ->
          speed.setSetDownUtilizationPercent((int) value.count());
      case "auto_partitioning_stabilization_window" ->
          speed.setSetStabilizationWindow(value.duration());
      case "retention_period" -> request.setSetRetentionPeriod(value.duration());
      case "partition_write_speed_bytes_per_second" ->
          request.setSetPartitionWriteSpeedBytesPerSecond(value.count());
      case "partition_write_burst_bytes" -> request.setSetPartitionWriteBurstBytes(value.count());
      // YDB takes an unknown codec and the three settings below, and keeps nothing of them.
      case "supported_codecs" ->
          request.setSetSupportedCodecs(codecs(value).orElse(SupportedCodecs.getDefaultInstance()));
      case "retention_storage_mb", "partition_count_limit" -> value.count();
      case "metering_mode" -> value.text();
      default -> throw value.unknown();
    }
  }

  private AlterConsumer.Builder consumer(String name, List<Setting> settings) {
    var consumer = AlterConsumer.newBuilder().setName(name);
    for (Setting setting : settings) {
      var value = new SettingValue(setting, expressions);
      switch (value.name()) {
        case "important" -> consumer.setSetImportant((Boolean) value.as(Primitive.BOOL));
        case "read_from" ->
            consumer
                .getSetReadFromBuilder()
                .setSeconds(
                    expressions.value(setting.value(), Primitive.UINT64).isPresent()
                        ? value.count()
                        : value.seconds(Primitive.TIMESTAMP));
        case "supported_codecs" ->
            consumer.setSetSupportedCodecs(
                codecs(value)
                    .orElseThrow(
                        () -> value.refused("unknown codec found or codecs list is malformed")));
        case "availability_period" -> {
          if (release.before(Line.V25_4)) {
            throw value.unknown();
          }
          consumer.setSetAvailabilityPeriod(value.duration());
        }
        default -> throw value.unknown();
      }
    }
    return consumer;
  }

  private static Optional<SupportedCodecs> codecs(SettingValue value) {
    var codecs = SupportedCodecs.newBuilder();
    for (String name : value.text().toLowerCase(Locale.ROOT).split(",", -1)) {
      Codec codec = CODECS.get(name.strip());
      if (codec == null) {
        return Optional.empty();
      }
      codecs.addCodecs(codec.getNumber());
    }
    return Optional.of(codecs.build());
  }
}
