package ptahydb.plugin.bootstrap;

import io.grpc.BindableService;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.List;
import java.util.Set;
import ptahydb.wire.plugin.ConnInfo;
import ptahydb.wire.plugin.Empty;
import ptahydb.wire.plugin.GRPCBrokerGrpc;
import ptahydb.wire.plugin.GRPCControllerGrpc;
import ptahydb.wire.plugin.GRPCStdioGrpc;
import ptahydb.wire.plugin.HealthCheckRequest;
import ptahydb.wire.plugin.HealthCheckResponse;
import ptahydb.wire.plugin.HealthCheckResponse.ServingStatus;
import ptahydb.wire.plugin.HealthGrpc;
import ptahydb.wire.plugin.StdioData;

/** What go-plugin expects on the listener beside the contract. */
final class ControlServices {
  private ControlServices() {}

  static List<BindableService> create(Runnable shutDown) {
    return List.of(new Controller(shutDown), new Health(), new SilentStdio(), new IdleBroker());
  }

  private static final class Controller extends GRPCControllerGrpc.GRPCControllerImplBase {
    private final Runnable shutDown;

    Controller(Runnable shutDown) {
      this.shutDown = shutDown;
    }

    @Override
    public void shutdown(Empty request, StreamObserver<Empty> replies) {
      // The host waits for this reply with no deadline, so it leaves before anything stops.
      var call = (ServerCallStreamObserver<Empty>) replies;
      call.setOnCloseHandler(shutDown);
      call.setOnCancelHandler(shutDown);
      call.onNext(Empty.getDefaultInstance());
      call.onCompleted();
    }
  }

  private static final class Health extends HealthGrpc.HealthImplBase {
    private static final Set<String> SERVED = Set.of("", "plugin");

    @Override
    public void check(HealthCheckRequest request, StreamObserver<HealthCheckResponse> replies) {
      if (!SERVED.contains(request.getService())) {
        replies.onError(Status.NOT_FOUND.asRuntimeException());
        return;
      }
      replies.onNext(HealthCheckResponse.newBuilder().setStatus(ServingStatus.SERVING).build());
      replies.onCompleted();
    }
  }

  private static final class SilentStdio extends GRPCStdioGrpc.GRPCStdioImplBase {
    @Override
    public void streamStdio(com.google.protobuf.Empty request, StreamObserver<StdioData> output) {
      // Ptah discards a provider's output, so the stream stays open and empty.
    }
  }

  private static final class IdleBroker extends GRPCBrokerGrpc.GRPCBrokerImplBase {
    @Override
    public StreamObserver<ConnInfo> startStream(StreamObserver<ConnInfo> replies) {
      return new StreamObserver<>() {
        @Override
        public void onNext(ConnInfo offer) {}

        @Override
        public void onError(Throwable hostLeft) {}

        @Override
        public void onCompleted() {
          replies.onCompleted();
        }
      };
    }
  }
}
