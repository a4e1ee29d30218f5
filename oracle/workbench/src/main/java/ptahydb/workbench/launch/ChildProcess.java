package ptahydb.workbench.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import ptahydb.workbench.Failure;

/** A process that announces itself with its first line; the rest of its output is dropped. */
final class ChildProcess {

  private static final Duration EXIT_GRACE = Duration.ofSeconds(2);

  private final String name;
  private final Process process;
  private final CompletableFuture<Optional<String>> announcement;
  private final CompletableFuture<Optional<String>> complaint;

  ChildProcess(String name, ProcessBuilder command) {
    this.name = name;
    try {
      process = command.start();
    } catch (IOException e) {
      throw new Failure(e, "cannot start %s: %s", name, String.valueOf(e.getMessage()));
    }
    announcement = firstLine(process.inputReader(UTF_8));
    complaint = firstLine(process.errorReader(UTF_8));
  }

  String awaitAnnouncement(Duration limit) {
    try {
      Optional<String> line = announcement.get(limit.toMillis(), TimeUnit.MILLISECONDS);
      if (line.isPresent()) {
        return line.get();
      }
      throw new Failure(
          "%s ended before it was ready: %s",
          name,
          complaint.get(limit.toMillis(), TimeUnit.MILLISECONDS).orElse("it printed nothing"));
    } catch (TimeoutException | ExecutionException e) {
      throw new Failure(e, "%s was not ready within %d s", name, limit.toSeconds());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Failure(e, "interrupted while starting %s", name);
    }
  }

  /** Closes its input and, as go-plugin does, kills it unless it exits within two seconds. */
  void stop() {
    try {
      process.getOutputStream().close();
      if (!process.waitFor(EXIT_GRACE)) {
        kill();
      }
    } catch (IOException _) {
      kill();
    } catch (InterruptedException _) {
      kill();
      Thread.currentThread().interrupt();
    }
  }

  ProcessHandle handle() {
    return process.toHandle();
  }

  void kill() {
    process.destroyForcibly();
  }

  private static CompletableFuture<Optional<String>> firstLine(BufferedReader output) {
    CompletableFuture<Optional<String>> first = new CompletableFuture<>();
    // A read from a pipe pins a virtual thread's carrier, and this one lasts as long as the child.
    Thread.ofPlatform()
        .daemon()
        .start(() -> {
          try (output) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
              first.complete(Optional.of(line));
            }
          } catch (IOException _) {
            // A killed child's pipes are closed under the reader; that is the end of its output.
          } finally {
            first.complete(Optional.empty());
          }
        });
    return first;
  }
}
