package ptahydb.plugin.bootstrap;

import io.grpc.Context;
import io.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;

/** Interrupts a handler whose call was cancelled or timed out, so that it may simply block. */
final class InterruptOnCancel implements ServerInterceptor {
  @Override
  public <Q, R> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
    return new SimpleForwardingServerCallListener<>(next.startCall(call, headers)) {
      // A unary handler runs here, once its request is complete.
      @Override
      public void onHalfClose() {
        try (var _ = new Interrupter(Context.current())) {
          super.onHalfClose();
        }
      }
    };
  }

  /** Interrupts the thread that made it, and only until it is closed. */
  private static final class Interrupter implements AutoCloseable {
    private final Thread handler = Thread.currentThread();
    private boolean closed;

    Interrupter(Context call) {
      call.addListener(_ -> interrupt(), Runnable::run);
    }

    private synchronized void interrupt() {
      if (!closed) {
        handler.interrupt();
      }
    }

    @Override
    public synchronized void close() {
      closed = true;
      // The thread goes on to deliver the call's remaining events.
      Thread.interrupted();
    }
  }
}
