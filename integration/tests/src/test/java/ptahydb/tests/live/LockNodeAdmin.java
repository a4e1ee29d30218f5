package ptahydb.tests.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.InvalidProtocolBufferException;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.stub.MetadataUtils;
import java.net.URI;
import java.util.List;
import tech.ydb.proto.OperationProtos.Operation;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.coordination.Config;
import tech.ydb.proto.coordination.ConsistencyMode;
import tech.ydb.proto.coordination.CreateNodeRequest;
import tech.ydb.proto.coordination.DescribeNodeRequest;
import tech.ydb.proto.coordination.DescribeNodeResult;
import tech.ydb.proto.coordination.DropNodeRequest;
import tech.ydb.proto.coordination.v1.CoordinationServiceGrpc;

/** Handles the lock node of a test's own database behind the provider's back. */
public final class LockNodeAdmin implements AutoCloseable {
  private final ManagedChannel channel;
  private final CoordinationServiceGrpc.CoordinationServiceBlockingStub service;
  private final String path;

  public LockNodeAdmin(String address) {
    URI url = URI.create(address);
    var headers = new Metadata();
    headers.put(Metadata.Key.of("x-ydb-database", Metadata.ASCII_STRING_MARSHALLER), url.getPath());
    channel =
        Grpc.newChannelBuilderForAddress(
                url.getHost(), url.getPort(), InsecureChannelCredentials.create())
            .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
            .build();
    service = CoordinationServiceGrpc.newBlockingStub(channel);
    path = url.getPath() + "/ptah_locks";
  }

  public void create(ConsistencyMode both) {
    var config = Config.newBuilder().setReadConsistencyMode(both).setAttachConsistencyMode(both);
    var request = CreateNodeRequest.newBuilder().setPath(path).setConfig(config).build();
    assertSucceeded(service.createNode(request).getOperation());
  }

  public void drop() {
    assertSucceeded(
        service.dropNode(DropNodeRequest.newBuilder().setPath(path).build()).getOperation());
  }

  /** The read mode and the attach mode. */
  List<ConsistencyMode> modes() throws InvalidProtocolBufferException {
    Operation described =
        service.describeNode(DescribeNodeRequest.newBuilder().setPath(path).build()).getOperation();
    assertSucceeded(described);
    Config config = described.getResult().unpack(DescribeNodeResult.class).getConfig();
    return List.of(config.getReadConsistencyMode(), config.getAttachConsistencyMode());
  }

  private static void assertSucceeded(Operation operation) {
    assertThat(operation.getStatus()).isEqualTo(StatusCode.SUCCESS);
  }

  @Override
  public void close() {
    channel.shutdownNow();
  }
}
