package ptahydb.database.connection;

import com.google.protobuf.Message;
import io.grpc.Context;
import io.grpc.MethodDescriptor;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import ptahydb.database.connection.CallFailure.Silence;
import ptahydb.database.connection.CallFailure.Unanswered;
import ptahydb.kernel.Refusal;
import tech.ydb.auth.AuthProvider;
import tech.ydb.core.Result;
import tech.ydb.core.Status;
import tech.ydb.core.StatusCode;
import tech.ydb.core.grpc.BalancingSettings;
import tech.ydb.core.grpc.GrpcRequestSettings;
import tech.ydb.core.grpc.GrpcTransport;
import tech.ydb.core.grpc.GrpcTransportBuilder;
import tech.ydb.core.impl.SingleChannelTransport;
import tech.ydb.proto.OperationProtos.Operation;

/**
 * The SDK's transport, made blocking. Each call is sent once, and ends when its thread is
 * interrupted or its gRPC context is cancelled.
 */
final class Transport implements AutoCloseable {
  private static final Duration READ_TIMEOUT = Duration.ofMinutes(1);

  private final GrpcTransport sdk;
  private final Ticket ticket;

  /** Holds the streams that outlive the host's call that opened them. */
  private final Context.CancellableContext lifetime = Context.ROOT.withCancellation();

  Transport(Address address, Channels channels, Ticket ticket) {
    this.ticket = ticket;
    GrpcTransportBuilder builder =
        GrpcTransport.forHost(channels.dialable(address.host()), address.port(), address.database())
            .withChannelFactoryBuilder(_ -> channels)
            .withDiscoveryTimeout(Channels.CONNECT_TIMEOUT);
    if (ticket.text().isPresent()) {
      AuthProvider current = () -> () -> ticket.text().orElseThrow();
      builder.withAuthProvider(current);
    }
    sdk =
        switch (address.balancer()) {
          case Balancer.OneEndpoint() -> new SingleChannelTransport(builder);
          case Balancer.AnyNode() -> discover(builder, BalancingSettings.defaultInstance());
          case Balancer.Nearest() -> discover(builder, BalancingSettings.detectLocalDs());
          case Balancer.Location(var name) ->
              discover(builder, BalancingSettings.fromLocation(name));
        };
  }

  private static GrpcTransport discover(GrpcTransportBuilder builder, BalancingSettings nodes) {
    try {
      return builder.withBalancingSettings(nodes).build();
    } catch (IllegalStateException _) {
      throw Refusal.unavailable("the server did not list the database's nodes");
    }
  }

  /** Settings without a deadline: YDB goes on with a write that its client stopped waiting for. */
  static GrpcRequestSettings.Builder unbounded() {
    return GrpcRequestSettings.newBuilder().withPreferReadyChannel(true);
  }

  static GrpcRequestSettings.Builder bounded() {
    return unbounded().withDeadline(READ_TIMEOUT);
  }

  static boolean cancelled() {
    return Thread.currentThread().isInterrupted() || Context.current().isCancelled();
  }

  Operation operation(Message request, GrpcRequestSettings.Builder settings) throws CallFailure {
    return Operations.succeeded(unary(Operations.method(request), request, settings));
  }

  <Q, R> R unary(MethodDescriptor<Q, R> method, Q request, GrpcRequestSettings.Builder settings)
      throws Unanswered {
    Result<R> result = call(() -> sdk.unaryCall(method, settings.build(), request));
    check(result.getStatus());
    return result.getValue();
  }

  /** Hands over every part of a reply and returns after the last. */
  <Q, R> void stream(
      MethodDescriptor<Q, R> method,
      Q request,
      GrpcRequestSettings.Builder settings,
      Consumer<R> parts)
      throws Unanswered {
    check(call(() -> sdk.readStreamCall(method, settings.build(), request).start(parts::accept)));
  }

  /** Keeps a stream open in the background until the returned context is cancelled. */
  <Q, R> Context.CancellableContext listen(
      MethodDescriptor<Q, R> method,
      Q request,
      GrpcRequestSettings.Builder settings,
      Consumer<R> parts) {
    Context.CancellableContext open = lifetime.withCancellation();
    var stream = within(open, () -> sdk.readStreamCall(method, settings.build(), request));
    cancelAtEnd(stream.start(parts::accept), open);
    return open;
  }

  <Q, R> Duplex<Q> duplex(MethodDescriptor<Q, R> method, Consumer<R> replies) {
    Context.CancellableContext open = lifetime.withCancellation();
    var stream = within(open, () -> sdk.readWriteStreamCall(method, unbounded().build()));
    cancelAtEnd(stream.start(replies::accept), open);
    return new Duplex<>(stream::sendNext, open);
  }

  private static void cancelAtEnd(CompletableFuture<Status> end, Context.CancellableContext open) {
    var _ = end.whenComplete((_, _) -> open.cancel(null));
  }

  /** The SDK's futures cancel nothing, but its calls end with the context they began in. */
  private <T> T call(Supplier<CompletableFuture<T>> start) throws Unanswered {
    try {
      ticket.renewIfDue();
    } catch (Refusal _) {
      // Not let through: to a caller that has just written, a refusal would mean it never had.
      throw new Unanswered(Silence.EXPIRED);
    }
    if (cancelled()) {
      throw new Unanswered(Silence.CANCELLED);
    }
    try (Context.CancellableContext call = Context.current().withCancellation()) {
      return await(within(call, start));
    }
  }

  private static <T> T within(Context context, Supplier<T> action) {
    Context outer = context.attach();
    try {
      return action.get();
    } finally {
      context.detach(outer);
    }
  }

  private static <T> T await(Future<T> future) throws Unanswered {
    try {
      return future.get();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new Unanswered(Silence.CANCELLED);
    } catch (ExecutionException _) {
      throw new Unanswered(Silence.MALFORMED);
    }
  }

  private void check(Status status) throws Unanswered {
    if (status.isSuccess()) {
      return;
    }
    if (status.getCode() == StatusCode.CLIENT_UNAUTHENTICATED) {
      ticket.rejected();
    }
    throw new Unanswered(
        cancelled()
            ? Silence.CANCELLED
            : switch (status.getCode()) {
              case CLIENT_CANCELLED -> Silence.CANCELLED;
              case CLIENT_DEADLINE_EXCEEDED, CLIENT_DEADLINE_EXPIRED -> Silence.TIMED_OUT;
              case TRANSPORT_UNAVAILABLE -> Silence.DISCONNECTED;
              case CLIENT_UNAUTHENTICATED -> Silence.UNAUTHENTICATED;
              case CLIENT_RESOURCE_EXHAUSTED -> Silence.THROTTLED;
              case CLIENT_CALL_UNIMPLEMENTED -> Silence.NOT_SERVED;
              case CLIENT_INTERNAL_ERROR -> Silence.NO_NODE;
              default -> Silence.MALFORMED;
            });
  }

  @Override
  public void close() {
    // The SDK waits five seconds for each channel that still has a stream.
    lifetime.cancel(null);
    sdk.close();
  }
}
