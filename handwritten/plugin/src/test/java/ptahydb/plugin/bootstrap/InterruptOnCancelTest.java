package ptahydb.plugin.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import org.junit.jupiter.api.Test;

class InterruptOnCancelTest {
  private final Context.CancellableContext call = Context.ROOT.withCancellation();
  private boolean interrupted;

  @Test
  void aCancellationInterruptsTheRunningHandlerAndNothingAfterIt() {
    handle(() -> call.cancel(null));

    assertThat(interrupted).isTrue();
    assertThat(Thread.interrupted()).isFalse();
  }

  @Test
  void aCallCancelledBeforehandStartsInterrupted() {
    call.cancel(null);
    handle(() -> {});

    assertThat(interrupted).isTrue();
  }

  @Test
  void theEndOfAFinishedCallInterruptsNothing() {
    handle(() -> {});
    call.cancel(null);

    assertThat(interrupted).isFalse();
    assertThat(Thread.interrupted()).isFalse();
  }

  private void handle(Runnable work) {
    var handler =
        new ServerCall.Listener<String>() {
          @Override
          public void onHalfClose() {
            work.run();
            interrupted = Thread.currentThread().isInterrupted();
          }
        };
    call.run(
        new InterruptOnCancel()
                .<String, String>interceptCall(null, new Metadata(), (_, _) -> handler)
            ::onHalfClose);
  }
}
