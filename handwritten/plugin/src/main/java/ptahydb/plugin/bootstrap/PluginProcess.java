package ptahydb.plugin.bootstrap;

import io.grpc.ServerServiceDefinition;
import java.io.IOException;
import java.io.PrintStream;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** The life of a provider process, from the handshake line to its exit status. */
public final class PluginProcess {
  /**
   * The contract's service, how to end what the host leaves open in it, and how to remove what
   * would outlive the process.
   */
  public record Served(ServerServiceDefinition service, Runnable close, Runnable removeLeftovers) {}

  /** The host kills a provider two seconds after Shutdown; an orphan gives itself no longer. */
  private static final Duration CLOSING_LIMIT = Duration.ofMillis(1800);

  /** YDB ends an abandoned session by itself, but nothing else removes a container or a realm. */
  private static final Duration REMOVAL_LIMIT = Duration.ofMinutes(1);

  private static final Executor OWN_THREAD = task -> Thread.ofPlatform().daemon().start(task);

  private PluginProcess() {}

  /**
   * Serves until the host says Shutdown (status 0) or dies (status 1). The caller then exits, which
   * closes the provider, as a termination signal does.
   */
  public static int serve(Launch launch, Supplier<Served> provider)
      throws IOException, GeneralSecurityException {
    PrintStream host = System.out;
    System.setOut(System.err);

    // Nothing needs the provider before the first call, so it is built during the TLS set-up.
    var served = CompletableFuture.supplyAsync(provider, OWN_THREAD);
    var status = new CompletableFuture<Integer>();
    var listener =
        new Listener(
            MutualTls.accepting(launch.hostCertificate()),
            () -> served.join().service(),
            () -> status.complete(0));
    host.println(listener.handshake());
    host.flush();

    Runtime.getRuntime().addShutdownHook(new Thread(() -> close(listener, served)));
    ParentWatch.start(launch.hostPid(), () -> status.complete(1));
    // A provider that could not be built ends the process, with its failure on standard error.
    served.join();
    return status.join();
  }

  private static void close(Listener listener, CompletableFuture<Served> served) {
    within(
        CLOSING_LIMIT,
        () -> {
          listener.close();
          served.join().close().run();
        });
    within(REMOVAL_LIMIT, () -> served.join().removeLeftovers().run());
  }

  private static void within(Duration limit, Runnable work) {
    try {
      Thread.ofPlatform().daemon().start(work).join(limit);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
