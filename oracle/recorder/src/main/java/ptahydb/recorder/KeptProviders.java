package ptahydb.recorder;

import io.grpc.Channel;
import java.time.Duration;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.BiConsumer;
import ptahydb.workbench.launch.Launcher;
import ptahydb.workbench.launch.Manifest.Installation;
import ptahydb.workbench.launch.ProviderProcess;

/**
 * Gives a command the process that an earlier one finished with, since starting one takes longer
 * than most commands. Each serves one command at a time, and ends with this JVM.
 */
public final class KeptProviders implements Launcher, AutoCloseable {
  private final Deque<ProviderProcess> idle = new ConcurrentLinkedDeque<>();

  @Override
  public void serve(Installation installation, BiConsumer<Channel, Duration> command) {
    ProviderProcess provider =
        Optional.ofNullable(idle.poll()).orElseGet(() -> ProviderProcess.start(installation));
    try {
      command.accept(provider.channel(), ProviderProcess.STARTUP_LIMIT);
    } finally {
      if (provider.handle().isAlive()) {
        idle.push(provider);
      }
    }
  }

  /** Shuts down those that serve no command now. */
  @Override
  public void close() {
    for (ProviderProcess provider = idle.poll(); provider != null; provider = idle.poll()) {
      provider.close();
    }
  }
}
