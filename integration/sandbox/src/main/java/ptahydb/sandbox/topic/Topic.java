package ptahydb.sandbox.topic;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SCHEME_ERROR;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.SchemeObject;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;
import tech.ydb.proto.topic.YdbTopic;
import tech.ydb.proto.topic.YdbTopic.AlterTopicRequest;
import tech.ydb.proto.topic.YdbTopic.CreateTopicRequest;
import tech.ydb.proto.topic.YdbTopic.DescribeConsumerResult;
import tech.ydb.proto.topic.YdbTopic.DescribeTopicResult;

/** A topic. YQL and the topic service both change it through the native requests. */
public final class Topic implements SchemeObject {
  private final Release release;
  private final Map<Long, Partition> partitions = new HashMap<>();
  private final Set<ReadStream> readers = new LinkedHashSet<>();
  private DescribeTopicResult settings;
  private boolean dropped;

  public Topic(CreateTopicRequest request, Release release) {
    this.release = release;
    this.settings = TopicSettings.created(request, release);
  }

  /** Finds a topic by a path that, alone among the services', may be relative to the database. */
  public static Topic at(SchemeTree tree, String path) {
    return tree.get(SchemePath.DATABASE.resolve(path), Topic.class);
  }

  @Override
  public Entry.Type entryType() {
    return Entry.Type.TOPIC;
  }

  @Override
  public void dropped() {
    dropped = true;
    wakeReaders();
  }

  @Override
  public String contents() {
    return settings.toString();
  }

  public DescribeTopicResult describe() {
    return settings;
  }

  public void alter(AlterTopicRequest request) {
    settings = TopicSettings.altered(settings, request, release);
    // A consumer dropped and added in one request never leaves the topic, and keeps its offsets.
    List<String> kept =
        settings.getConsumersList().stream().map(YdbTopic.Consumer::getName).toList();
    partitions.values().forEach(partition -> partition.keepOnly(kept));
    wakeReaders();
  }

  /** Describes a consumer. Of the statistics, only the offsets are kept. */
  public DescribeConsumerResult.Builder describeConsumer(String name, boolean withStats) {
    var described = DescribeConsumerResult.newBuilder().setConsumer(consumer(name));
    for (long id = 0; id < settings.getPartitionsCount(); id++) {
      var info = described.addPartitionsBuilder().setPartitionId(id).setActive(true);
      if (withStats) {
        info.getPartitionStatsBuilder().getPartitionOffsetsBuilder().setEnd(partition(id).end());
        info.getPartitionConsumerStatsBuilder().setCommittedOffset(partition(id).committed(name));
      }
    }
    return described;
  }

  public void commit(String consumer, long partition, long offset) {
    partition(partition).commit(consumer(consumer).getName(), offset);
  }

  YdbTopic.Consumer consumer(String name) {
    requirePresent();
    return settings.getConsumersList().stream()
        .filter(consumer -> consumer.getName().equals(name))
        .findAny()
        .orElseThrow(() -> new Failure(SCHEME_ERROR, "no consumer '" + name + "' in topic"));
  }

  Partition partition(long id) {
    requirePresent();
    Failure.refuseIf(
        id < 0 || id >= settings.getPartitionsCount(),
        BAD_REQUEST,
        "No partition " + id + " in topic");
    return partitions.computeIfAbsent(id, _ -> new Partition());
  }

  Set<ReadStream> readers() {
    return readers;
  }

  void wakeReaders() {
    List.copyOf(readers).forEach(ReadStream::advance);
  }

  private void requirePresent() {
    Failure.refuseIf(dropped, SCHEME_ERROR, "The topic was dropped");
  }
}
