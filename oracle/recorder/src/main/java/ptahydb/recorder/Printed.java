package ptahydb.recorder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ptahydb.workbench.Failure;
import ptahydb.workbench.launch.Launcher;

/** How a command ended, and what it printed. */
public record Printed(int status, String out, String err) {
  private static final Duration LIMIT = Duration.ofMinutes(10);

  /** Hosts word their headings differently, but all print statements from the start of a line. */
  private static final Pattern STATEMENT =
      Pattern.compile("^(?:CREATE|ALTER|DROP|GRANT|REVOKE|COMMENT) (?s:.*?);$", Pattern.MULTILINE);

  private static final Pattern FINDING = Pattern.compile("[^/\\s]+:\\d+: [A-Z]+\\d+(?= )");

  /** Runs a process to its end, with no input. */
  public static Printed by(ProcessBuilder command) {
    String program = command.command().getFirst();
    try {
      Process process = command.start();
      process.getOutputStream().close();
      Future<String> out = read(process.getInputStream());
      Future<String> err = read(process.getErrorStream());
      if (!process.waitFor(LIMIT)) {
        process.destroyForcibly();
        throw new Failure("%s did not end within %d minutes", program, LIMIT.toMinutes());
      }
      return new Printed(process.exitValue(), out.get(), err.get());
    } catch (IOException | InterruptedException | ExecutionException e) {
      throw new Failure(e, "could not run %s: %s", program, String.valueOf(e.getMessage()));
    }
  }

  /** Runs a command of the workbench in this process. */
  public static Printed byWorkbench(Launcher launcher, List<String> command) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int status =
        ptahydb.workbench.Main.run(
            launcher, command.toArray(String[]::new), InputStream.nullInputStream(), out, err);
    return new Printed(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** The same for a command that must succeed. */
  public static void succeed(Launcher launcher, Object... words) {
    List<String> command = Stream.of(words).map(Object::toString).toList();
    Printed printed = byWorkbench(launcher, command);
    if (printed.status() != 0) {
      throw new Failure("%s failed: %s", command, printed.err());
    }
  }

  /** Without comments and headings. */
  public List<String> statements() {
    return STATEMENT.matcher(out).results().map(MatchResult::group).toList();
  }

  /** Those of a lint, each as {@code file:line: code}. */
  public List<String> findings() {
    return FINDING.matcher(out).results().map(MatchResult::group).toList();
  }

  Printed replace(String text, String replacement) {
    return new Printed(status, out.replace(text, replacement), err.replace(text, replacement));
  }

  private static Future<String> read(InputStream stream) {
    var text = new FutureTask<>(() -> new String(stream.readAllBytes(), UTF_8));
    Thread.ofPlatform().daemon().start(text);
    return text;
  }
}
