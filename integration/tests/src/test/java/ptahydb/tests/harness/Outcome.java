package ptahydb.tests.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** How a command ended, and what it printed. */
public record Outcome(int status, String out, String err) {
  private static final Duration LIMIT = Duration.ofMinutes(5);

  /** Hosts word their headings differently, but all print statements from the start of a line. */
  private static final Pattern STATEMENT =
      Pattern.compile("^(?:CREATE|ALTER|DROP|GRANT|REVOKE|COMMENT) (?s:.*?);$", Pattern.MULTILINE);

  private static final Pattern FINDING = Pattern.compile("[^/\\s]+:\\d+: [A-Z]+\\d+(?= )");

  /** Runs a process to its end, with no input. */
  public static Outcome of(ProcessBuilder command) {
    try {
      Process process = command.start();
      process.getOutputStream().close();
      Future<String> out = read(process.getInputStream());
      Future<String> err = read(process.getErrorStream());
      if (!process.waitFor(LIMIT)) {
        process.destroyForcibly();
        throw new AssertionError(command.command() + " did not end within " + LIMIT);
      }
      return new Outcome(process.exitValue(), out.get(), err.get());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException | ExecutionException e) {
      throw new AssertionError("could not wait for " + command.command(), e);
    }
  }

  /** The statements a successful command printed, without comments and headings. */
  public List<String> statements() {
    assertThat(status).as("exit status of a command that printed:%n%s%s", out, err).isZero();
    return STATEMENT.matcher(out).results().map(MatchResult::group).toList();
  }

  /** The findings a lint printed, as {@code file:line: code}. With none, it must have passed. */
  public List<String> findings() {
    List<String> findings = FINDING.matcher(out).results().map(MatchResult::group).toList();
    if (findings.isEmpty()) {
      assertThat(status).as("exit status of a lint that printed:%n%s%s", out, err).isZero();
    }
    return findings;
  }

  private static Future<String> read(InputStream stream) {
    var text = new FutureTask<>(() -> new String(stream.readAllBytes(), UTF_8));
    Thread.ofPlatform().daemon().start(text);
    return text;
  }
}
