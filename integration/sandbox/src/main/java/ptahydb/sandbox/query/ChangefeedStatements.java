package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Fields;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.Line;
import ptahydb.sandbox.core.Raw;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.table.Table;
import ptahydb.sandbox.topic.Topic;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.YqlType;
import tech.ydb.proto.table.YdbTable.ChangefeedDescription;
import tech.ydb.proto.table.YdbTable.ChangefeedFormat;
import tech.ydb.proto.table.YdbTable.ChangefeedMode;
import tech.ydb.proto.topic.YdbTopic.AutoPartitioningStrategy;
import tech.ydb.proto.topic.YdbTopic.CreateTopicRequest;

/** Adds and drops changefeeds. Each has a topic under its table's path, which gets no records. */
record ChangefeedStatements(SchemeTree tree, Release release) {
  private static final int SCAN_PROGRESS_FIELD = 9;
  private static final int SCHEMA_CHANGES_FIELD = 10;
  private static final int USER_SIDS_FIELD = 11;

  private static final Map<String, ChangefeedMode.Mode> MODES =
      Map.of(
          "keys_only", ChangefeedMode.Mode.MODE_KEYS_ONLY,
          "updates", ChangefeedMode.Mode.MODE_UPDATES,
          "new_image", ChangefeedMode.Mode.MODE_NEW_IMAGE,
          "old_image", ChangefeedMode.Mode.MODE_OLD_IMAGE,
          "new_and_old_images", ChangefeedMode.Mode.MODE_NEW_AND_OLD_IMAGES);

  private static final Map<String, ChangefeedFormat.Format> FORMATS =
      Map.of(
          "json",
          ChangefeedFormat.Format.FORMAT_JSON,
          "debezium_json",
          ChangefeedFormat.Format.FORMAT_DEBEZIUM_JSON);

  Runnable add(SchemePath table, String name, List<SettingValue> options) {
    var feed = ChangefeedDescription.newBuilder().setName(name);
    var topic = CreateTopicRequest.newBuilder();
    options.forEach(option -> apply(option, feed, topic));
    return () -> attach(table, feed, topic);
  }

  private void apply(
      SettingValue option, ChangefeedDescription.Builder feed, CreateTopicRequest.Builder topic) {
    switch (option.name()) {
      case "mode" -> feed.setMode(option.choose(option.text(), MODES));
      case "format" -> feed.setFormat(option.choose(option.text(), FORMATS));
      case "virtual_timestamps" -> feed.setVirtualTimestamps(isOn(option));
      case "resolved_timestamps" -> feed.setResolvedTimestampsInterval(option.duration());
      case "retention_period" -> topic.setRetentionPeriod(option.duration());
      case "initial_scan" -> {
        if (isOn(option)) {
          // One part of one is scanned, and the progress stays for good.
          feed.mergeUnknownFields(
              Raw.EMPTY.with(SCAN_PROGRESS_FIELD, Raw.EMPTY.with(1, 1).with(2, 1)).fields());
        }
      }
      case "schema_changes" -> newer(option, Line.V25_3, SCHEMA_CHANGES_FIELD, feed);
      case "user_sids" -> newer(option, Line.V26_1, USER_SIDS_FIELD, feed);
      case "topic_min_active_partitions" ->
          topic.getPartitioningSettingsBuilder().setMinActivePartitions(option.positive());
      case "topic_auto_partitioning" -> {
        if (option.choose(option.text(), Map.of("enabled", true, "disabled", false))) {
          Failure.refuseIf(
              !release.has(Flag.CHANGEFEED_AUTO_PARTITIONING),
              BAD_REQUEST,
              "Topic autopartitioning for CDC is disabled");
          topic
              .getPartitioningSettingsBuilder()
              .getAutoPartitioningSettingsBuilder()
              .setStrategy(AutoPartitioningStrategy.AUTO_PARTITIONING_STRATEGY_SCALE_UP);
        }
      }
      default -> throw option.unknown();
    }
  }

  private void newer(
      SettingValue option, Line since, int field, ChangefeedDescription.Builder feed) {
    if (release.before(since)) {
      throw option.unknown();
    }
    if (isOn(option)) {
      feed.mergeUnknownFields(Fields.newer(field, 1));
    }
  }

  private static boolean isOn(SettingValue option) {
    return (Boolean) option.as(Primitive.BOOL);
  }

  void attach(
      SchemePath path, ChangefeedDescription.Builder feed, CreateTopicRequest.Builder topic) {
    Table table = tree.get(path, Table.class);
    Failure.refuseIf(
        feed.getModeValue() == 0 || feed.getFormatValue() == 0,
        BAD_REQUEST,
        "Invalid changefeed mode or format");
    Failure.refuseIf(
        feed.getFormat() == ChangefeedFormat.Format.FORMAT_DEBEZIUM_JSON
            && (feed.getMode() == ChangefeedMode.Mode.MODE_UPDATES
                || feed.getVirtualTimestamps()
                || feed.hasResolvedTimestampsInterval()
                || feed.getUnknownFields().hasField(SCHEMA_CHANGES_FIELD)),
        BAD_REQUEST,
        "DEBEZIUM_JSON format incompatible with specified stream mode or options");
    var partitioning = topic.getPartitioningSettingsBuilder();
    YqlType firstKey =
        Objects.requireNonNull(Table.types(table.columns()).get(table.describe().getPrimaryKey(0)))
            .required();
    Failure.refuseIf(
        partitioning.getMinActivePartitions() > 1
            && firstKey != Primitive.UINT32
            && firstKey != Primitive.UINT64,
        BAD_REQUEST,
        "Unsupported first key column type " + firstKey + ", only Uint32 and Uint64 are supported");
    if (partitioning.getMinActivePartitions() == 0) {
      partitioning.setMinActivePartitions(table.startingPartitions());
    }
    var stream = new Topic(topic.build(), release);
    table.addChangefeed(feed.setState(ChangefeedDescription.State.STATE_ENABLED).build());
    tree.attach(path.resolve(feed.getName()), stream);
  }

  void drop(SchemePath table, String name) {
    tree.get(table, Table.class).dropChangefeed(name);
    tree.drop(table.resolve(name), Topic.class);
  }
}
