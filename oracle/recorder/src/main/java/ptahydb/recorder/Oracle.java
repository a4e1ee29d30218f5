package ptahydb.recorder;

import java.io.IOException;
import java.util.logging.Level;
import java.util.logging.Logger;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import ptahydb.workbench.Failure;

/** The entry point of bin/oracle. */
@Command(
    name = "oracle",
    description = "Records a host's answers to the corpus, and checks ours against them.",
    subcommands = {RecordCommand.class, CheckCommand.class})
public final class Oracle {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Oracle() {}

  public static void main(String[] args) {
    Logger.getLogger("").setLevel(Level.OFF);
    System.exit(
        new CommandLine(new Oracle())
            .setExecutionExceptionHandler((error, command, _) -> {
              if (!(error instanceof Failure || error instanceof IOException)) {
                throw error;
              }
              command
                  .getErr()
                  .println("error: " + (error instanceof Failure ? error.getMessage() : error));
              return CommandLine.ExitCode.SOFTWARE;
            })
            .execute(args));
  }
}
