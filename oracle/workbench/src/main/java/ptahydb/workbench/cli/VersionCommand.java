package ptahydb.workbench.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A recording names its host by this line, so it must never pass for one of Ptah's. */
@Command(name = "version", description = "Say what this host is.")
final class VersionCommand implements Runnable {
  @Spec CommandSpec spec = CommandSpec.create();

  @Override
  public void run() {
    spec.commandLine().getOut().println("the workbench, a stand-in for Ptah");
  }
}
