package ptahydb.workbench.cli;

import java.io.BufferedReader;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import ptahydb.workbench.Failure;
import ptahydb.workbench.launch.Launcher;

/** The command tree, and how a command ends. */
@Command(
    name = "workbench",
    description = "A strict stand-in for Ptah, for trying and testing the provider.")
public final class Workbench {

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Command(name = "schema", description = "Work with a declared schema.")
  private static final class Schema {}

  @Command(name = "migrations", description = "Work with a directory of versioned migrations.")
  private static final class Migrations {}

  @Command(name = "db", description = "Work with a database as it is.")
  private static final class Db {}

  @Command(name = "sql", description = "Work with SQL files.")
  private static final class Sql {}

  final Launcher launcher;

  private Workbench(Launcher launcher) {
    this.launcher = launcher;
  }

  public static int run(
      Launcher launcher, String[] args, BufferedReader in, PrintWriter out, PrintWriter err) {
    CommandLine schema =
        new CommandLine(new Schema())
            .addSubcommand(new RenderCommand())
            .addSubcommand(new ValidateCommand())
            .addSubcommand(new PlanCommand())
            .addSubcommand(new ApplyCommand(in))
            .addSubcommand(new InspectCommand())
            .addSubcommand(new StatsCommand())
            .addSubcommand(new DiffCommand());
    CommandLine migrations =
        new CommandLine(new Migrations())
            .addSubcommand(new GenerateCommand())
            .addSubcommand(new UpCommand())
            .addSubcommand(new DownCommand())
            .addSubcommand(new StatusCommand())
            .addSubcommand(new LintCommand.Migrations())
            .addSubcommand(new LogCommand())
            .addSubcommand(new TagCommand());
    try {
      return new CommandLine(new Workbench(launcher))
          .addSubcommand(schema)
          .addSubcommand(migrations)
          .addSubcommand(new CommandLine(new Sql()).addSubcommand(new LintCommand.Sql()))
          .addSubcommand(
              new CommandLine(new Db())
                  .addSubcommand(new DropAllCommand())
                  .addSubcommand(new VerifyCommand()))
          .addSubcommand(new SeedCommand())
          .addSubcommand(new SandboxCommand())
          .addSubcommand(new VersionCommand())
          .setOut(out)
          .setErr(err)
          .setExpandAtFiles(false)
          .setParameterExceptionHandler((error, _) -> {
            String command = error.getCommandLine().getCommandSpec().qualifiedName();
            report(err, error.getMessage() + "; see " + command + " --help");
            return CommandLine.ExitCode.USAGE;
          })
          .setExecutionExceptionHandler((error, _, _) -> {
            if (!(error instanceof Failure)) {
              throw error;
            }
            report(err, String.valueOf(error.getMessage()));
            return CommandLine.ExitCode.SOFTWARE;
          })
          .execute(args);
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static void report(PrintWriter err, String cause) {
    err.println("error: " + String.join(" ", cause.lines().toList()));
  }
}
