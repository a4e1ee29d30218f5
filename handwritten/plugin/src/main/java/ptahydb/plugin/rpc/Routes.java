package ptahydb.plugin.rpc;

import com.google.protobuf.Any;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import io.grpc.MethodDescriptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import io.grpc.stub.ServerCalls;
import java.util.List;
import java.util.function.Function;
import ptahydb.generated.Feature;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.wire.ProviderGrpc;

/** The RPCs the provider serves, each a plain function. Any other answers UNIMPLEMENTED. */
public final class Routes {
  private final ServerServiceDefinition.Builder service =
      ServerServiceDefinition.builder(ProviderGrpc.SERVICE_NAME);
  private final Negotiated negotiated;

  public Routes(Negotiated negotiated) {
    this.negotiated = negotiated;
  }

  /** Serves a method. A {@link Refusal} the handler throws becomes a status with its reason. */
  public <Q extends Message, R extends Message> void add(
      MethodDescriptor<Q, R> method, Function<Q, R> handler) {
    service.addMethod(
        method,
        ServerCalls.asyncUnaryCall((request, replies) -> {
          R reply;
          try {
            reply = negotiated.forms().compact(handler.apply(expand(request)));
          } catch (Refusal refusal) {
            replies.onError(status(code(refusal.kind()), refusal.reason()));
            return;
          } catch (RuntimeException fault) {
            replies.onError(status(Status.Code.INTERNAL, describe(fault)));
            return;
          }
          replies.onNext(reply);
          replies.onCompleted();
        }));
  }

  /** Serves a method to a host that listed its feature. */
  <Q extends Message, R extends Message> void add(
      MethodDescriptor<Q, R> method, Feature feature, Function<Q, R> handler) {
    add(
        method,
        request -> {
          negotiated.require(feature);
          return handler.apply(request);
        });
  }

  private <Q extends Message> Q expand(Q request) {
    FieldDescriptor features = request.getDescriptorForType().findFieldByName("target_features");
    Requests.require(
        features == null
            || ((List<?>) request.getField(features))
                .stream().allMatch(name -> negotiated.has(name.toString())),
        "target features that Describe settled");
    return negotiated.forms().expand(request);
  }

  public ServerServiceDefinition build() {
    return service.build();
  }

  private static Status.Code code(Refusal.Kind kind) {
    return switch (kind) {
      case INVALID, UNSUPPORTED -> Status.Code.INVALID_ARGUMENT;
      case PRECONDITION, ABSENT, FOREIGN -> Status.Code.FAILED_PRECONDITION;
      case UNAVAILABLE -> Status.Code.UNAVAILABLE;
    };
  }

  /** Names the class and the place, never the message, which may quote anything. */
  private static Reason describe(RuntimeException fault) {
    String place = "an unknown place";
    for (StackTraceElement frame : fault.getStackTrace()) {
      if (frame.getClassName().startsWith("ptahydb.")) {
        place = frame.toString();
        break;
      }
    }
    return Reason.of(
        "the provider failed with %s at %s; please report this",
        Reason.term(fault.getClass().getSimpleName()), Reason.term(place));
  }

  private StatusRuntimeException status(Status.Code code, Reason reason) {
    var status = com.google.rpc.Status.newBuilder().setCode(code.value()).setMessage(reason.line());
    negotiated.diagnostic(reason).map(Any::pack).ifPresent(status::addDetails);
    return StatusProto.toStatusRuntimeException(status.build());
  }
}
