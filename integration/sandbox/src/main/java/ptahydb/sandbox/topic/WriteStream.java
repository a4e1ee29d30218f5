package ptahydb.sandbox.topic;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SUCCESS;

import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Fields;
import ptahydb.sandbox.core.Outbox;
import ptahydb.sandbox.scheme.SchemeTree;
import tech.ydb.proto.topic.YdbTopic.StreamReadMessage.ReadResponse.Batch;
import tech.ydb.proto.topic.YdbTopic.StreamWriteMessage;
import tech.ydb.proto.topic.YdbTopic.StreamWriteMessage.FromClient;
import tech.ydb.proto.topic.YdbTopic.StreamWriteMessage.FromServer;
import tech.ydb.proto.topic.YdbTopic.StreamWriteMessage.InitRequest;
import tech.ydb.proto.topic.YdbTopic.StreamWriteMessage.WriteRequest;
import tech.ydb.proto.topic.YdbTopic.StreamWriteMessage.WriteResponse;
import tech.ydb.proto.topic.YdbTopic.UpdateTokenResponse;

/** One StreamWrite: a producer's messages to one partition, each written at most once. */
public final class WriteStream implements Consumer<FromClient> {
  private record Target(Topic topic, long partition, InitRequest init) {}

  private final SchemeTree tree;
  private final InstantSource clock;
  private final Outbox<FromServer> out;
  private @Nullable Target target;

  public WriteStream(SchemeTree tree, InstantSource clock, Outbox<FromServer> out) {
    this.tree = tree;
    this.clock = clock;
    this.out = out;
  }

  @Override
  public void accept(FromClient message) {
    Failure.refuseIf(
        message.hasInitRequest() != (target == null),
        BAD_REQUEST,
        "A stream starts with its only init request");
    var reply = FromServer.newBuilder().setStatus(SUCCESS);
    if (target == null) {
      target = start(message.getInitRequest(), reply.getInitResponseBuilder());
    } else if (message.hasWriteRequest()) {
      write(target, message.getWriteRequest(), reply.getWriteResponseBuilder());
    } else {
      Failure.refuseIf(!message.hasUpdateTokenRequest(), BAD_REQUEST, "Empty request");
      reply.setUpdateTokenResponse(UpdateTokenResponse.getDefaultInstance());
    }
    out.send(reply.build());
    target.topic.wakeReaders();
  }

  private Target start(InitRequest init, StreamWriteMessage.InitResponse.Builder reply) {
    Fields.refuse(init, "partition_with_generation");
    Topic topic = Topic.at(tree, init.getPath());
    long partition =
        init.hasPartitionId()
            ? init.getPartitionId()
            : Math.floorMod(init.getProducerId().hashCode(), topic.describe().getPartitionsCount());
    reply
        .setSessionId(UUID.randomUUID().toString())
        .setPartitionId(partition)
        .setLastSeqNo(topic.partition(partition).lastSequence(init.getProducerId()))
        .setSupportedCodecs(topic.describe().getSupportedCodecs());
    return new Target(topic, partition, init);
  }

  private void write(Target to, WriteRequest request, WriteResponse.Builder reply) {
    Fields.refuse(request, "tx");
    List<Integer> codecs = to.topic.describe().getSupportedCodecs().getCodecsList();
    Failure.refuseIf(
        request.getCodec() == 0 || (!codecs.isEmpty() && !codecs.contains(request.getCodec())),
        BAD_REQUEST,
        "The topic does not take codec " + request.getCodec());
    reply.setPartitionId(to.partition).getWriteStatisticsBuilder();
    for (WriteRequest.MessageData message : request.getMessagesList()) {
      Fields.refuse(message, "message_group_id", "partition_id", "partition_with_generation");
      var batch =
          Batch.newBuilder()
              .setProducerId(to.init.getProducerId())
              .putAllWriteSessionMeta(to.init.getWriteSessionMetaMap())
              .setCodec(request.getCodec());
      Instant now = clock.instant();
      batch.getWrittenAtBuilder().setSeconds(now.getEpochSecond()).setNanos(now.getNano());
      batch
          .addMessageDataBuilder()
          .setSeqNo(message.getSeqNo())
          .setCreatedAt(message.getCreatedAt())
          .setData(message.getData())
          .setUncompressedSize(message.getUncompressedSize())
          .setMessageGroupId(to.init.getMessageGroupId())
          .addAllMetadataItems(message.getMetadataItemsList());
      var ack = reply.addAcksBuilder().setSeqNo(message.getSeqNo());
      to.topic
          .partition(to.partition)
          .append(batch)
          .ifPresentOrElse(
              offset -> ack.getWrittenBuilder().setOffset(offset),
              () ->
                  ack.getSkippedBuilder()
                      .setReason(WriteResponse.WriteAck.Skipped.Reason.REASON_ALREADY_WRITTEN));
    }
  }
}
