package ptahydb.tests.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ptahydb.workbench.Main;
import ptahydb.workbench.launch.Launcher;

/**
 * Runs Ptah's commands on the packaged provider: under a real Ptah if named, else the workbench.
 */
public final class Host {
  private static final Optional<String> PTAH = Settings.get("PTAH_HOST_TEST_BIN");

  private static final Launcher KEPT = new KeptProviders();

  private Host() {}

  static String name() {
    return PTAH.map(path -> "Ptah (" + path + ")").orElse("the workbench (a stand-in for Ptah)");
  }

  public static Outcome run(List<String> command) {
    if (PTAH.isEmpty()) {
      return runWorkbench(command);
    }
    List<String> arguments = withManifest(command);
    arguments.addFirst(PTAH.get());
    return Outcome.of(new ProcessBuilder(arguments));
  }

  /** For a test that reads the workbench's own wording. */
  public static Outcome runWorkbench(List<String> command) {
    List<String> arguments = withManifest(command);
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int status =
        Main.run(KEPT, arguments.toArray(String[]::new), InputStream.nullInputStream(), out, err);
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  private static List<String> withManifest(List<String> command) {
    var arguments = new ArrayList<>(command);
    arguments.addAll(List.of("--provider-config", Project.manifest().toString()));
    return arguments;
  }
}
