package ptahydb.sandbox.rpc;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SCHEME_ERROR;

import com.google.protobuf.Message;
import com.google.protobuf.UnknownFieldSet;
import java.time.InstantSource;
import java.util.function.BooleanSupplier;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Fields;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.topic.ReadStream;
import ptahydb.sandbox.topic.Topic;
import ptahydb.sandbox.topic.WriteStream;
import tech.ydb.proto.topic.YdbTopic.CommitOffsetRequest;
import tech.ydb.proto.topic.YdbTopic.DescribeConsumerRequest;
import tech.ydb.proto.topic.YdbTopic.DescribeTopicRequest;
import tech.ydb.proto.topic.YdbTopic.MeteringMode;
import tech.ydb.proto.topic.v1.TopicServiceGrpc;

/** The topic service. */
public record TopicRpcs(
    SchemeTree tree, Release release, InstantSource clock, BooleanSupplier metered) {
  private static final int PARALLEL_CONSUMERS = 5;

  public void route(Routes routes) {
    routes.command(
        TopicServiceGrpc.getCreateTopicMethod(),
        request -> tree.createUnlessPresent(path(request.getPath()), new Topic(request, release)));
    routes.command(
        TopicServiceGrpc.getAlterTopicMethod(),
        request -> Topic.at(tree, request.getPath()).alter(request));
    routes.command(
        TopicServiceGrpc.getDropTopicMethod(),
        request -> tree.drop(path(request.getPath()), Topic.class));
    routes.operation(TopicServiceGrpc.getDescribeTopicMethod(), this::describe);
    routes.operation(TopicServiceGrpc.getDescribeConsumerMethod(), this::describeConsumer);
    routes.command(TopicServiceGrpc.getCommitOffsetMethod(), this::commit);
    routes.duplex(
        TopicServiceGrpc.getStreamWriteMethod(), out -> new WriteStream(tree, clock, out));
    routes.duplex(TopicServiceGrpc.getStreamReadMethod(), out -> new ReadStream(tree, out));
  }

  private Message describe(DescribeTopicRequest request) {
    Fields.refuse(request, "include_stats", "include_location");
    Failure.refuseIf(
        !tree.callerSees(path(request.getPath())),
        SCHEME_ERROR,
        "path '" + request.getPath() + "' does not exist or you do not have access rights");
    UnknownFieldSet later = tree.laterSettings(path(request.getPath()));
    var described = Topic.at(tree, request.getPath()).describe().toBuilder();
    described.getConsumersBuilderList().forEach(consumer -> consumer.mergeUnknownFields(later));
    if (metered.getAsBoolean()) {
      long readSpeed = 2 * described.getPartitionWriteSpeedBytesPerSecond();
      described
          .setMeteringMode(MeteringMode.METERING_MODE_REQUEST_UNITS)
          .setPartitionConsumerReadSpeedBytesPerSecond(readSpeed)
          .setPartitionTotalReadSpeedBytesPerSecond(PARALLEL_CONSUMERS * readSpeed);
    }
    return described
        .setSelf(tree.describe(path(request.getPath())))
        .mergeUnknownFields(later)
        .build();
  }

  private Message describeConsumer(DescribeConsumerRequest request) {
    Fields.refuse(request, "include_location");
    return Topic.at(tree, request.getPath())
        .describeConsumer(request.getConsumer(), request.getIncludeStats())
        .setSelf(tree.describe(path(request.getPath())))
        .build();
  }

  private void commit(CommitOffsetRequest request) {
    Topic.at(tree, request.getPath())
        .commit(request.getConsumer(), request.getPartitionId(), request.getOffset());
  }

  private static SchemePath path(String text) {
    return SchemePath.DATABASE.resolve(text);
  }
}
