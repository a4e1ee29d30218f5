package ptahydb.bench;

import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.stub.MetadataUtils;
import ptahydb.workbench.Failure;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.query.YdbQuery.AttachSessionRequest;
import tech.ydb.proto.query.YdbQuery.CreateSessionRequest;
import tech.ydb.proto.query.YdbQuery.ExecMode;
import tech.ydb.proto.query.YdbQuery.ExecuteQueryRequest;
import tech.ydb.proto.query.v1.QueryServiceGrpc;

/** Sends each statement as one request and checks nothing else: the least that any tool can do. */
final class BareClient implements AutoCloseable {
  private final ManagedChannel channel;
  private final String session;

  BareClient(Stage stage) {
    var headers = new Metadata();
    headers.put(Metadata.Key.of("x-ydb-database", Metadata.ASCII_STRING_MARSHALLER), "/local");
    channel =
        Grpc.newChannelBuilderForAddress(
                "127.0.0.1", stage.port(), InsecureChannelCredentials.create())
            .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
            .build();
    session =
        QueryServiceGrpc.newBlockingStub(channel)
            .createSession(CreateSessionRequest.getDefaultInstance())
            .getSessionId();
    QueryServiceGrpc.newBlockingStub(channel)
        .attachSession(AttachSessionRequest.newBuilder().setSessionId(session).build())
        .next();
  }

  void run(String yql) {
    var request =
        ExecuteQueryRequest.newBuilder()
            .setSessionId(session)
            .setExecMode(ExecMode.EXEC_MODE_EXECUTE);
    request.getQueryContentBuilder().setText(yql);
    QueryServiceGrpc.newBlockingStub(channel)
        .executeQuery(request.build())
        .forEachRemaining(part -> {
          if (part.getStatus() != StatusCode.SUCCESS) {
            throw new Failure("the sandbox refused a statement: %s", part.getIssuesList());
          }
        });
  }

  @Override
  public void close() {
    channel.shutdownNow();
  }
}
