package ptahydb.bench;

import static ptahydb.bench.Turns.ms;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import ptahydb.workbench.host.DatabaseSession;

/** What every command pays before its work begins. */
final class LaunchRows {
  /** Kept outside this repository. It launches through the real go-plugin library. */
  private static final Path PROBE = Bench.ROOT.resolveSibling("shared/tools/hostprobe");

  private LaunchRows() {}

  static List<String> run(Path folder, Turns turns) throws IOException {
    List<String> lines = new ArrayList<>();
    if (Files.exists(PROBE)) {
      // A copy, so that its first start has to unpack it.
      Path executable =
          Files.copy(Bench.ROOT.resolve("dist/ptah-plugin-ydb"), folder.resolve("ptah-plugin-ydb"));
      lines.addAll(TextRows.succeed("bash", PROBE, "startup", executable).lines().toList());
    } else {
      lines.add("to Describe: skipped, since ../shared/tools/hostprobe is absent");
    }
    try (var stage = new Stage()) {
      double[] took =
          new Turns(3 * turns.rounds())
              .medians(() ->
                  new Meter()
                      .call(host -> DatabaseSession.open(host, stage.url()).close())
                      .in("ResolveDatabaseContext", "Open"));
      lines.add("from Describe to an open session: " + ms(took[0]));
    }
    return lines;
  }
}
