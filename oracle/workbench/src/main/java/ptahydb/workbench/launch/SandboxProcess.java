package ptahydb.workbench.launch;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ptahydb.workbench.Failure;

/** An empty in-memory stand-in for a YDB server, alive for one command. */
public final class SandboxProcess implements AutoCloseable {

  private static final String CLASS_PATH_PROPERTY = "workbench.sandbox.classpath";
  private static final String READY = "sandbox ready: ";
  private static final Duration STARTUP_LIMIT = Duration.ofMinutes(1);

  /** Every line has these, and has them off; with them a schema may hold any kind of object. */
  private static final List<String> FLAGS_ON =
      List.of("EnableExternalDataSources", "EnableResourcePools", "EnableTieringInColumnShard");

  private final ChildProcess child;

  public SandboxProcess(Optional<String> serverVersion) {
    List<String> arguments = new ArrayList<>(List.of("--port", "0"));
    serverVersion.ifPresent(version -> arguments.addAll(List.of("--server-version", version)));
    FLAGS_ON.forEach(flag -> arguments.addAll(List.of("--flag", flag + "=true")));
    child = new ChildProcess("the sandbox", command(arguments));
  }

  /** Runs a sandbox on this process's own output until either ends, and returns its exit code. */
  public static int runAlone(List<String> arguments) throws IOException, InterruptedException {
    return command(arguments)
        .redirectOutput(ProcessBuilder.Redirect.INHERIT)
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start()
        .waitFor();
  }

  /** Waits until it listens. */
  public String address() {
    String line = child.awaitAnnouncement(STARTUP_LIMIT);
    if (!line.startsWith(READY)) {
      throw new Failure("the sandbox did not start: %s", line);
    }
    return line.substring(READY.length());
  }

  @Override
  public void close() {
    child.stop();
  }

  /** Its input is a pipe from this process, so it ends even if this process is killed. */
  private static ProcessBuilder command(List<String> arguments) {
    String classPath = System.getProperty(CLASS_PATH_PROPERTY);
    if (classPath == null) {
      throw new Failure("no database: pass --db-url, or run bin/workbench to get a sandbox");
    }
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            "-cp",
            classPath,
            "ptahydb.sandbox.Main",
            "--exit-with-stdin");
    java.command().addAll(arguments);
    return java;
  }
}
