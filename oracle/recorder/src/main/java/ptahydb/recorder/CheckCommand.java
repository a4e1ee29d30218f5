package ptahydb.recorder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(
    name = "check",
    description =
        "Compare this provider's answers with each case's recorded ones, or else with"
            + " its written ones.")
final class CheckCommand extends CorpusCommand {
  private int recordings;
  private int cases;
  private int deliberate;
  private int wrong;

  @Override
  public Integer call() throws IOException {
    var providers = new KeptProviders();
    walk(command -> Printed.byWorkbench(providers, command), this::check);
    out()
        .printf(
            "%d cases (%d recorded, %d written): %d agree, %d differ on purpose, %d differ%n",
            cases, recordings, cases - recordings, cases - deliberate - wrong, deliberate, wrong);
    return wrong == 0 ? 0 : 1;
  }

  private void check(String name, Path folder, Case written, CaseRunner runner) throws IOException {
    boolean recorded = Files.exists(folder.resolve(Case.RECORDED));
    Case expected = recorded ? Case.read(folder.resolve(Case.RECORDED)) : written;
    cases++;
    recordings += recorded ? 1 : 0;
    Optional<String> difference = runner.check(expected, folder);
    if (difference.isEmpty()) {
      return;
    }
    if (recorded && written.differs() != null) {
      deliberate++;
      out().printf("%s: on purpose (docs/differences.md, \"%s\")%n", name, written.differs());
    } else {
      wrong++;
      String origin = recorded ? "recorded from " + expected.answers().recordedFrom() : "written";
      out().printf("%s: - is the answer %s, + is ours%n", name, origin);
    }
    out().println(difference.get().indent(2));
  }
}
