package ptahydb.database.connection;

import io.grpc.Context;
import java.util.function.Consumer;

/** The sending side of a two-way stream. It never reconnects and never sends a message again. */
public final class Duplex<Q> implements AutoCloseable {
  private final Consumer<Q> sink;
  private final Context.CancellableContext open;

  Duplex(Consumer<Q> sink, Context.CancellableContext open) {
    this.sink = sink;
    this.open = open;
  }

  /** Sends a message, which a stream that has ended drops. */
  public void send(Q message) {
    if (!open.isCancelled()) {
      sink.accept(message);
    }
  }

  /** Runs the action once the stream has ended, from either side. */
  public void onEnd(Runnable action) {
    open.addListener(_ -> action.run(), Runnable::run);
  }

  @Override
  public void close() {
    open.cancel(null);
  }
}
