package ptahydb.sandbox.topic;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SUCCESS;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Fields;
import ptahydb.sandbox.core.Outbox;
import ptahydb.sandbox.scheme.SchemeTree;
import tech.ydb.proto.topic.YdbTopic.StreamReadMessage;
import tech.ydb.proto.topic.YdbTopic.StreamReadMessage.FromClient;
import tech.ydb.proto.topic.YdbTopic.StreamReadMessage.FromServer;
import tech.ydb.proto.topic.YdbTopic.StreamReadMessage.InitRequest;
import tech.ydb.proto.topic.YdbTopic.StreamReadMessage.InitRequest.TopicReadSettings;
import tech.ydb.proto.topic.YdbTopic.StreamReadMessage.ReadResponse;

/** One StreamRead. A partition stays with the first reader of a consumer until that one leaves. */
public final class ReadStream implements Consumer<FromClient> {

  /** A partition given to this reader. Its number in the stream is its position plus one. */
  private static final class Assignment {
    final Partition partition;
    final long readFromSeconds;
    final Map<Long, Long> commitsAhead = new HashMap<>();
    boolean started;
    long next;

    Assignment(Partition partition, long readFromSeconds) {
      this.partition = partition;
      this.readFromSeconds = readFromSeconds;
    }
  }

  private final SchemeTree tree;
  private final Outbox<FromServer> out;
  private final Map<Topic, TopicReadSettings> topics = new LinkedHashMap<>();
  private final List<Assignment> assignments = new ArrayList<>();
  private String consumer = "";
  private long credit;

  public ReadStream(SchemeTree tree, Outbox<FromServer> out) {
    this.tree = tree;
    this.out = out;
    out.onEnd(this::leave);
  }

  @Override
  public void accept(FromClient message) {
    Failure.refuseIf(
        message.hasInitRequest() != topics.isEmpty(),
        BAD_REQUEST,
        "A stream starts with its only init request");
    switch (message.getClientMessageCase()) {
      case INIT_REQUEST -> start(message.getInitRequest());
      case READ_REQUEST -> credit += message.getReadRequest().getBytesSize();
      case START_PARTITION_SESSION_RESPONSE -> confirm(message.getStartPartitionSessionResponse());
      case COMMIT_OFFSET_REQUEST ->
          message.getCommitOffsetRequest().getCommitOffsetsList().forEach(this::commit);
      case UPDATE_TOKEN_REQUEST -> send(FromServer.Builder::getUpdateTokenResponseBuilder);
      default -> throw Failure.unsupported("the read message " + message.getClientMessageCase());
    }
    advance();
  }

  private void start(InitRequest init) {
    Fields.refuse(init, "direct_read");
    if (init.getConsumer().isEmpty()) {
      throw Failure.unsupported("reading without a consumer");
    }
    Failure.refuseIf(
        init.getTopicsReadSettingsCount() == 0, BAD_REQUEST, "No topics in init request");
    consumer = init.getConsumer();
    for (TopicReadSettings settings : init.getTopicsReadSettingsList()) {
      Fields.refuse(settings, "max_lag");
      Topic topic = Topic.at(tree, settings.getPath());
      topic.consumer(consumer);
      topics.put(topic, settings);
      topic.readers().add(this);
    }
    send(reply -> reply.getInitResponseBuilder().setSessionId(UUID.randomUUID().toString()));
  }

  /** Takes the partitions that have become free, and sends what the reader has room for. */
  void advance() {
    try {
      topics.forEach(this::claimPartitions);
      IntStream.range(0, assignments.size()).forEach(position -> deliver(position + 1L));
    } catch (Failure failure) {
      out.fail(failure);
    }
  }

  private void claimPartitions(Topic topic, TopicReadSettings settings) {
    long readFrom =
        Math.max(
            topic.consumer(consumer).getReadFrom().getSeconds(),
            settings.getReadFrom().getSeconds());
    List<Long> ids =
        settings.getPartitionIdsCount() > 0
            ? settings.getPartitionIdsList()
            : LongStream.range(0, topic.describe().getPartitionsCount()).boxed().toList();
    for (long id : ids) {
      Partition partition = topic.partition(id);
      if (partition.claim(consumer)) {
        assignments.add(new Assignment(partition, readFrom));
        send(reply -> {
          var start =
              reply
                  .getStartPartitionSessionRequestBuilder()
                  .setCommittedOffset(partition.committed(consumer));
          start.getPartitionOffsetsBuilder().setEnd(partition.end());
          start
              .getPartitionSessionBuilder()
              .setPartitionSessionId(assignments.size())
              .setPath(settings.getPath())
              .setPartitionId(id);
        });
      }
    }
  }

  private void confirm(StreamReadMessage.StartPartitionSessionResponse response) {
    Assignment assignment = assignment(response.getPartitionSessionId());
    if (response.hasCommitOffset()) {
      assignment.partition.commit(consumer, response.getCommitOffset());
    }
    assignment.next = Math.max(response.getReadOffset(), assignment.partition.committed(consumer));
    assignment.started = true;
  }

  private void deliver(long session) {
    Assignment from = assignment(session);
    var data = ReadResponse.PartitionData.newBuilder().setPartitionSessionId(session);
    long before = credit;
    while (from.started && credit > 0 && from.next < from.partition.end()) {
      ReadResponse.Batch batch = from.partition.at(from.next++);
      if (batch.getWrittenAt().getSeconds() >= from.readFromSeconds) {
        data.addBatches(batch);
        credit -= batch.getSerializedSize();
      }
    }
    if (data.getBatchesCount() > 0) {
      send(reply ->
          reply.getReadResponseBuilder().addPartitionData(data).setBytesSize(before - credit));
    }
  }

  /** The committed offset moves only over ranges that leave no gap behind them. */
  private void commit(StreamReadMessage.CommitOffsetRequest.PartitionCommitOffset request) {
    Assignment assignment = assignment(request.getPartitionSessionId());
    Partition partition = assignment.partition;
    request
        .getOffsetsList()
        .forEach(range -> assignment.commitsAhead.put(range.getStart(), range.getEnd()));
    Long end;
    while ((end = assignment.commitsAhead.remove(partition.committed(consumer))) != null) {
      partition.commit(consumer, end);
    }
    send(reply ->
        reply
            .getCommitOffsetResponseBuilder()
            .addPartitionsCommittedOffsetsBuilder()
            .setPartitionSessionId(request.getPartitionSessionId())
            .setCommittedOffset(partition.committed(consumer)));
  }

  private Assignment assignment(long session) {
    Failure.refuseIf(
        session < 1 || session > assignments.size(),
        BAD_REQUEST,
        "Unknown partition session " + session);
    return assignments.get((int) session - 1);
  }

  private void leave() {
    assignments.forEach(assignment -> assignment.partition.release(consumer));
    List<Topic> left = List.copyOf(topics.keySet());
    assignments.clear();
    topics.clear();
    left.forEach(topic -> topic.readers().remove(this));
    left.forEach(Topic::wakeReaders);
  }

  private void send(Consumer<FromServer.Builder> content) {
    var reply = FromServer.newBuilder().setStatus(SUCCESS);
    content.accept(reply);
    out.send(reply.build());
  }
}
