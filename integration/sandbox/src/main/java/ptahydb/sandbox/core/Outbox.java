package ptahydb.sandbox.core;

/** The server's end of a stream. Once the stream has ended, nothing here has any effect. */
public interface Outbox<R> {
  void send(R reply);

  /** Ends the stream with a last reply that carries the failure. */
  void fail(Failure failure);

  void finish();

  /** Sets what to do when the stream ends, whichever side ends it. */
  void onEnd(Runnable action);
}
