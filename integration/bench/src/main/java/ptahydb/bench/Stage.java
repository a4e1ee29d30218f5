package ptahydb.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import ptahydb.sandbox.Sandbox;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.fault.Fault;

/** A sandbox in this process, which can be put behind a network after it is filled. */
final class Stage implements AutoCloseable {
  private static final Fault ROUND_TRIP = new Fault.Delay(Duration.ofMillis(5));

  private final Sandbox sandbox;
  private final AtomicInteger requests = new AtomicInteger();

  Stage() {
    try {
      sandbox =
          new Sandbox(
              new Sandbox.Options(0, Release.of("26.2.1.14", Map.of()), Duration.ZERO, Map.of()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Stage distant() {
    var stage = new Stage();
    stage.moveAway();
    return stage;
  }

  /** From now on each request is counted, and takes 5 ms longer. */
  void moveAway() {
    sandbox
        .controls()
        .interfere(request -> {
          requests.addAndGet(request.isKeepalive() ? 0 : 1);
          return ROUND_TRIP;
        });
  }

  int requests() {
    return requests.get();
  }

  int port() {
    return sandbox.port();
  }

  String url() {
    return sandbox.url();
  }

  @Override
  public void close() {
    sandbox.close();
  }
}
