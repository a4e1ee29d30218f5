package ptahydb.tests.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ptahydb.recorder.KeptProviders;
import ptahydb.recorder.Printed;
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
    return Outcome.of(Printed.byWorkbench(KEPT, withManifest(command)));
  }

  private static List<String> withManifest(List<String> command) {
    var arguments = new ArrayList<>(command);
    arguments.addAll(List.of("--provider-config", Project.manifest().toString()));
    return arguments;
  }
}
