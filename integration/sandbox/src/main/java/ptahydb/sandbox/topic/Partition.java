package ptahydb.sandbox.topic;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import ptahydb.sandbox.core.Failure;
import tech.ydb.proto.topic.YdbTopic.StreamReadMessage.ReadResponse.Batch;

/** A partition's messages, each a batch of one, and how far each consumer has come. */
final class Partition {
  private final List<Batch> log = new ArrayList<>();
  private final Map<String, Long> lastSequence = new HashMap<>();
  private final Map<String, Long> committed = new HashMap<>();
  private final Set<String> beingRead = new HashSet<>();

  long end() {
    return log.size();
  }

  Batch at(long offset) {
    return log.get(Math.toIntExact(offset));
  }

  long lastSequence(String producer) {
    return lastSequence.getOrDefault(producer, 0L);
  }

  /** Appends a message unless its producer has already written that far, and returns its offset. */
  OptionalLong append(Batch.Builder message) {
    var data = message.getMessageDataBuilder(0).setOffset(end());
    if (!message.getProducerId().isEmpty()
        && data.getSeqNo() <= lastSequence(message.getProducerId())) {
      return OptionalLong.empty();
    }
    lastSequence.put(message.getProducerId(), data.getSeqNo());
    log.add(message.build());
    return OptionalLong.of(data.getOffset());
  }

  long committed(String consumer) {
    return committed.getOrDefault(consumer, 0L);
  }

  void commit(String consumer, long offset) {
    Failure.refuseIf(
        offset < 0 || offset > end(),
        BAD_REQUEST,
        "Offset " + offset + " is outside the partition");
    committed.put(consumer, offset);
  }

  /** Takes the partition for a reader, unless another reader of the consumer has it. */
  boolean claim(String consumer) {
    return beingRead.add(consumer);
  }

  void release(String consumer) {
    beingRead.remove(consumer);
  }

  void keepOnly(List<String> consumers) {
    committed.keySet().retainAll(consumers);
  }
}
