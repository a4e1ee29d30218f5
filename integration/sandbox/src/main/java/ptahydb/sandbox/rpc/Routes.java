package ptahydb.sandbox.rpc;

import static java.util.Objects.requireNonNull;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.INTERNAL_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.OVERLOADED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SUCCESS;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.Any;
import com.google.protobuf.Message;
import io.grpc.Context;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCallHandler;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Fields;
import ptahydb.sandbox.core.Outbox;
import ptahydb.sandbox.core.Raw;
import ptahydb.sandbox.core.Timers;
import ptahydb.sandbox.fault.Fault;
import ptahydb.sandbox.fault.Request;
import ptahydb.sandbox.operation.SchemeChange;
import ptahydb.sandbox.operation.SchemeShard;
import ptahydb.sandbox.scheme.SchemePath;
import tech.ydb.proto.OperationProtos.Operation;
import tech.ydb.proto.coordination.SessionResponse;
import tech.ydb.proto.scheme.SchemeOperationProtos.DescribePathResponse;
import tech.ydb.proto.scheme.v1.SchemeServiceGrpc;

/**
 * Binds handlers to gRPC methods. Every call passes through here: it waits out the latency, meets
 * its fault, is checked for unknown fields, runs alone, and has its failure put into its reply.
 */
public final class Routes {
  private final Map<String, ServerServiceDefinition.Builder> services = new HashMap<>();
  private final Object lock;
  private final Duration latency;
  private final Function<Request, Fault> faults;
  private final Timers timers;
  private final SchemeShard shard;
  private final Set<Call<?, ?>> open = ConcurrentHashMap.newKeySet();

  /** A node's limit. A scan counts while it waits out its latency or its fault. */
  private final Semaphore systemViewScans = new Semaphore(5);

  public Routes(
      Object lock,
      Duration latency,
      Function<Request, Fault> faults,
      Timers timers,
      SchemeShard shard) {
    this.faults = faults;
    this.timers = timers;
    this.shard = shard;
    this.lock = lock;
    this.latency = latency;
  }

  public List<ServerServiceDefinition> services() {
    return services.values().stream().map(ServerServiceDefinition.Builder::build).toList();
  }

  /** Routes a call whose reply is an operation that holds the handler's result. */
  <Q extends Message, R extends Message> void operation(
      MethodDescriptor<Q, R> method, Function<Q, Message> handler) {
    unary(
        method,
        (request, reply) ->
            ((Operation.Builder) outcome(reply)).setResult(Any.pack(handler.apply(request))));
  }

  /** Routes a Describe that the bindings lack. Its request has the fields of DescribePath's. */
  void description(String method, String resultType, Function<SchemePath, Raw> describe) {
    direct(
        SchemeServiceGrpc.getDescribePathMethod().toBuilder()
            .setFullMethodName(method)
            .setSchemaDescriptor(null)
            .build(),
        request -> {
          var reply = DescribePathResponse.newBuilder();
          reply
              .getOperationBuilder()
              .getResultBuilder()
              .setTypeUrl("type.googleapis.com/" + resultType)
              .setValue(describe.apply(SchemePath.of(request.getPath())).fields().toByteString());
          return reply.build();
        });
  }

  /** Routes a call whose reply says only how it went. */
  <Q extends Message, R extends Message> void command(
      MethodDescriptor<Q, R> method, Consumer<Q> handler) {
    unary(method, (request, _) -> handler.accept(request));
  }

  /** Routes a call whose handler fills in its own reply, but for the status. */
  <Q extends Message, R extends Message> void direct(
      MethodDescriptor<Q, R> method, Function<Q, R> handler) {
    unary(method, (request, reply) -> reply.mergeFrom(handler.apply(request)));
  }

  <Q extends Message, R extends Message> void serverStream(
      MethodDescriptor<Q, R> method, BiConsumer<Q, Outbox<R>> handler) {
    conversation(method, out -> request -> handler.accept(request, out), false);
  }

  <Q extends Message, R extends Message> void duplex(
      MethodDescriptor<Q, R> method, Function<Outbox<R>, Consumer<Q>> opener) {
    conversation(method, opener, true);
  }

  private <Q extends Message, R extends Message> void unary(
      MethodDescriptor<Q, R> method, BiConsumer<Q, Message.Builder> handler) {
    serverStream(
        method,
        (request, out) -> {
          out.send(
              reply(
                  method,
                  reply -> {
                    Runnable handle = () -> handler.accept(request, reply);
                    SchemeChange.of(nameOf(method), request)
                        .ifPresentOrElse(change -> shard.run(change, handle), handle);
                    Fields.setStatus(outcome(reply), SUCCESS, List.of());
                  }));
          out.finish();
        });
  }

  private <Q extends Message, R extends Message> void conversation(
      MethodDescriptor<Q, R> method,
      Function<Outbox<R>, Consumer<Q>> opener,
      boolean endsWithRequests) {
    ServerCallHandler<Q, R> handler =
        ServerCalls.asyncBidiStreamingCall(replies ->
            new Call<>(method, (ServerCallStreamObserver<R>) replies, endsWithRequests)
                .open(opener));
    services
        .computeIfAbsent(method.getServiceName(), ServerServiceDefinition::builder)
        .addMethod(method, handler);
  }

  private static String nameOf(MethodDescriptor<?, ?> method) {
    return requireNonNull(method.getBareMethodName());
  }

  private static <R extends Message> R reply(
      MethodDescriptor<?, R> method, Consumer<Message.Builder> content) {
    var marshaller = (MethodDescriptor.PrototypeMarshaller<R>) method.getResponseMarshaller();
    Message.Builder reply = requireNonNull(marshaller.getMessagePrototype()).newBuilderForType();
    content.accept(reply);
    return marshaller.getMessageClass().cast(reply.build());
  }

  /**
   * Finds the part of a reply that holds its status. Every operation here ends before its reply.
   */
  private static Message.Builder outcome(Message.Builder reply) {
    if (reply instanceof SessionResponse.Builder session) {
      return session.getFailureBuilder();
    }
    return reply.getDescriptorForType().findFieldByName("operation") == null
        ? reply
        : ((Operation.Builder) Fields.builder(reply, "operation")).setReady(true);
  }

  private final class Call<Q extends Message, R extends Message>
      implements Outbox<R>, StreamObserver<Q> {
    private final MethodDescriptor<Q, R> method;
    private final ServerCallStreamObserver<R> replies;
    private final boolean endsWithRequests;
    private Consumer<Q> receiver = _ -> {};
    private Runnable onEnd = () -> {};
    private boolean ended;
    private boolean cutAfterReply;

    Call(
        MethodDescriptor<Q, R> method,
        ServerCallStreamObserver<R> replies,
        boolean endsWithRequests) {
      this.method = method;
      this.replies = replies;
      this.endsWithRequests = endsWithRequests;
    }

    StreamObserver<Q> open(Function<Outbox<R>, Consumer<Q>> opener) {
      open.add(this);
      replies.setOnCancelHandler(this::finish);
      receiver = opener.apply(this);
      return this;
    }

    @Override
    public void onNext(Q request) {
      var arrived = new Request(nameOf(method), request);
      if (!arrived.query().contains("/.sys/")) {
        serve(arrived, request);
      } else if (systemViewScans.tryAcquire()) {
        try {
          serve(arrived, request);
        } finally {
          systemViewScans.release();
        }
      } else {
        synchronized (lock) {
          fail(new Failure(OVERLOADED, "System view: concurrent scans limit exceeded"));
        }
      }
    }

    private void serve(Request arrived, Q request) {
      Fault fault = faults.apply(arrived);
      Uninterruptibles.sleepUninterruptibly(
          fault instanceof Fault.Delay(Duration time) ? latency.plus(time) : latency);
      synchronized (lock) {
        if (!ended && survives(fault, request)) {
          handle(request);
        }
      }
    }

    /**
     * A call that ends before its request is handled loses the reply. Both happen under the lock,
     * so no later call can tell that order from the true one.
     */
    private boolean survives(Fault fault, Q request) {
      switch (fault) {
        case Fault.Delay _ -> {}
        case Fault.Cut _ -> cutAfterReply = true;
        case Fault.DropBefore _, Fault.DropAfter _ -> breakOff();
        case Fault.Disconnect _ -> {
          // The request needs its session, so the others break once it gives up the lock.
          List<Call<?, ?>> others = List.copyOf(open);
          Thread.startVirtualThread(() -> others.forEach(Call::breakOff));
          breakOff();
        }
        case Fault.Refuse(Failure answer) -> fail(answer);
        case Fault.Mislead(Failure answer) -> fail(answer);
        case Fault.Late(Duration time) -> {
          timers.after(time, Context.current().wrap(() -> handle(request)));
          breakOff();
        }
      }
      return !(fault instanceof Fault.DropBefore
          || fault instanceof Fault.Refuse
          || fault instanceof Fault.Late);
    }

    private void handle(Q request) {
      try {
        Fields.refuseUnknown(request);
        receiver.accept(request);
      } catch (Failure failure) {
        fail(failure);
      } catch (RuntimeException | StackOverflowError fault) {
        fail(
            new Failure(
                INTERNAL_ERROR,
                "A fault in the sandbox: " + Throwables.getStackTraceAsString(fault)));
      }
    }

    @Override
    public void onError(Throwable cause) {
      finish();
    }

    @Override
    public void onCompleted() {
      if (endsWithRequests) {
        finish();
      }
    }

    @Override
    public void send(R reply) {
      if (!ended) {
        replies.onNext(reply);
        if (cutAfterReply) {
          breakOff();
        }
      }
    }

    @Override
    public void fail(Failure failure) {
      send(
          reply(
              method,
              reply ->
                  Fields.setStatus(outcome(reply), failure.status(), List.of(failure.issue()))));
      finish();
    }

    @Override
    public void finish() {
      end(replies::onCompleted);
    }

    @Override
    public void onEnd(Runnable action) {
      onEnd = action;
      if (ended) {
        action.run();
      }
    }

    private void breakOff() {
      end(() -> replies.onError(Status.UNAVAILABLE.withDescription("link lost").asException()));
    }

    private void end(Runnable close) {
      synchronized (lock) {
        if (!ended) {
          ended = true;
          open.remove(this);
          close.run();
          onEnd.run();
        }
      }
    }
  }
}
