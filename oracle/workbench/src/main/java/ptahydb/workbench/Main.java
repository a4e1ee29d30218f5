package ptahydb.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.logging.Level;
import java.util.logging.Logger;
import ptahydb.workbench.cli.Workbench;
import ptahydb.workbench.launch.Launcher;

/** The workbench's entry point. */
public final class Main {

  private Main() {}

  public static void main(String[] args) {
    // gRPC and Netty log broken connections, which a command reports in its own line.
    Logger.getLogger("").setLevel(Level.OFF);
    System.exit(run(args, System.in, System.out, System.err));
  }

  /** Runs one command and returns its exit code: 0, 1 for a failure, 2 for a bad command line. */
  public static int run(String[] args, InputStream in, OutputStream out, OutputStream err) {
    return run(Launcher.FOR_EACH_COMMAND, args, in, out, err);
  }

  public static int run(
      Launcher launcher, String[] args, InputStream in, OutputStream out, OutputStream err) {
    return Workbench.run(
        launcher,
        args,
        new BufferedReader(new InputStreamReader(in, UTF_8)),
        new PrintWriter(out, true, UTF_8),
        new PrintWriter(err, true, UTF_8));
  }
}
