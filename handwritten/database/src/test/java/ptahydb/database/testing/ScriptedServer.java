package ptahydb.database.testing;

import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.Empty;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import io.grpc.HandlerRegistry;
import io.grpc.InsecureServerCredentials;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCredentials;
import io.grpc.ServerMethodDefinition;
import io.grpc.Status;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.ProtoUtils;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import ptahydb.database.connection.Address;
import ptahydb.database.connection.Connection;
import tech.ydb.proto.OperationProtos.GetOperationResponse;
import tech.ydb.proto.OperationProtos.Operation;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.ValueProtos.ResultSet;
import tech.ydb.proto.ValueProtos.Value;
import tech.ydb.proto.YdbIssueMessage.IssueMessage;
import tech.ydb.proto.discovery.DiscoveryProtos.EndpointInfo;
import tech.ydb.proto.discovery.DiscoveryProtos.ListEndpointsResult;
import tech.ydb.proto.query.YdbQuery.CreateSessionResponse;
import tech.ydb.proto.query.YdbQuery.ExecuteQueryResponsePart;
import tech.ydb.proto.query.YdbQuery.SessionState;
import tech.ydb.proto.table.YdbTable.CreateSessionResult;

/** A loopback gRPC server that answers each method as a test says, and records what it is sent. */
public final class ScriptedServer implements AutoCloseable {
  public static final String LIST_ENDPOINTS = "Ydb.Discovery.V1.DiscoveryService/ListEndpoints";
  public static final String LOGIN = "Ydb.Auth.V1.AuthService/Login";
  public static final String SCHEME = "Ydb.Scheme.V1.SchemeService/";
  public static final String TABLE = "Ydb.Table.V1.TableService/";
  public static final String QUERY = "Ydb.Query.V1.QueryService/";
  public static final String COORDINATION = "Ydb.Coordination.V1.CoordinationService/";

  // Any message survives as the unknown fields of an empty one.
  private static final MethodDescriptor.Marshaller<Message> ANY_MESSAGE =
      ProtoUtils.marshaller((Message) Empty.getDefaultInstance());

  private final Map<String, Consumer<Call>> scripts = new ConcurrentHashMap<>();
  private final List<Call> calls = new CopyOnWriteArrayList<>();
  private final Server server;

  /** One message of a call, and the means to answer it. */
  public record Call(
      ServerCall<Message, Message> rpc,
      Metadata headers,
      ByteString bytes,
      CompletableFuture<Void> cancelled) {
    public <T extends Message> T request(com.google.protobuf.Parser<T> parser) {
      try {
        return parser.parseFrom(bytes);
      } catch (InvalidProtocolBufferException e) {
        throw new AssertionError(e);
      }
    }

    public String header(String name) {
      return headers.get(Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER));
    }

    public void send(Message.Builder reply) {
      synchronized (rpc) {
        rpc.sendMessage(reply.build());
      }
    }

    public void end(Status status) {
      synchronized (rpc) {
        rpc.close(status, new Metadata());
      }
    }

    public void reply(Message.Builder reply) {
      send(reply);
      end(Status.OK);
    }

    public void succeed(Message.Builder result) {
      operation(
          Operation.newBuilder().setStatus(StatusCode.SUCCESS).setResult(Any.pack(result.build())));
    }

    public void answer(StatusCode status, IssueMessage... issues) {
      operation(Operation.newBuilder().setStatus(status).addAllIssues(List.of(issues)));
    }

    private void operation(Operation.Builder operation) {
      reply(GetOperationResponse.newBuilder().setOperation(operation.setReady(true)));
    }
  }

  public ScriptedServer() {
    this(InsecureServerCredentials.create());
  }

  /** Starts a server that lets a client connect and open sessions. */
  public ScriptedServer(ServerCredentials credentials) {
    try {
      var loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
      server =
          NettyServerBuilder.forAddress(loopback, credentials)
              .fallbackHandlerRegistry(new Registry())
              .build()
              .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    announce(this);
    on(
        TABLE + "CreateSession",
        call -> call.succeed(CreateSessionResult.newBuilder().setSessionId("table")));
    on(TABLE + "DeleteSession", call -> call.answer(StatusCode.SUCCESS));
    var sessions = new AtomicInteger();
    on(
        QUERY + "CreateSession",
        call ->
            call.reply(
                CreateSessionResponse.newBuilder()
                    .setStatus(StatusCode.SUCCESS)
                    .setSessionId("query" + sessions.incrementAndGet())));
    on(
        QUERY + "AttachSession",
        call -> call.send(SessionState.newBuilder().setStatus(StatusCode.SUCCESS)));
  }

  public void announce(ScriptedServer node) {
    var endpoint =
        EndpointInfo.newBuilder().setAddress("127.0.0.1").setPort(node.port()).setNodeId(1);
    on(
        LIST_ENDPOINTS,
        call -> call.succeed(ListEndpointsResult.newBuilder().addEndpoints(endpoint)));
  }

  public void reportVersion(String version) {
    var row =
        Value.newBuilder()
            .addItems(Value.newBuilder().setBytesValue(ByteString.copyFromUtf8(version)));
    on(
        QUERY + "ExecuteQuery",
        call ->
            call.reply(
                ExecuteQueryResponsePart.newBuilder()
                    .setStatus(StatusCode.SUCCESS)
                    .setResultSet(ResultSet.newBuilder().addRows(row))));
  }

  public void on(String method, Consumer<Call> script) {
    scripts.put(method, script);
  }

  public List<Call> calls(String method) {
    return calls.stream()
        .filter(call -> call.rpc().getMethodDescriptor().getFullMethodName().equals(method))
        .toList();
  }

  public int port() {
    return server.getPort();
  }

  public String address() {
    return "ydb://127.0.0.1:" + port() + "/local?go_balancer=disable";
  }

  public Connection connect() {
    return Connection.open(Address.parse(address()), Map.of(), new ImpatientClock());
  }

  @Override
  public void close() {
    server.shutdownNow();
  }

  private final class Registry extends HandlerRegistry {
    @Override
    public ServerMethodDefinition<?, ?> lookupMethod(String name, String authority) {
      if (!scripts.containsKey(name)) {
        return null;
      }
      var method =
          MethodDescriptor.newBuilder(ANY_MESSAGE, ANY_MESSAGE)
              .setType(MethodDescriptor.MethodType.BIDI_STREAMING)
              .setFullMethodName(name)
              .build();
      return ServerMethodDefinition.create(method, (rpc, headers) -> listen(name, rpc, headers));
    }

    private ServerCall.Listener<Message> listen(
        String name, ServerCall<Message, Message> rpc, Metadata headers) {
      var cancelled = new CompletableFuture<Void>();
      rpc.sendHeaders(new Metadata());
      rpc.request(Integer.MAX_VALUE);
      return new ServerCall.Listener<>() {
        @Override
        public void onMessage(Message message) {
          var call = new Call(rpc, headers, message.toByteString(), cancelled);
          calls.add(call);
          scripts.get(name).accept(call);
        }

        @Override
        public void onCancel() {
          cancelled.complete(null);
        }
      };
    }
  }
}
