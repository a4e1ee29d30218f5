package ptahydb.workbench.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ptahydb.workbench.source.SchemaFiles;

@Command(name = "plan", description = "Print what it takes to bring a database to a schema.")
final class PlanCommand extends ProviderCommand {

  @Mixin Flags.Sources sources = new Flags.Sources();
  @Mixin Flags.Database database = new Flags.Database();
  @Mixin Flags.Scope scope = new Flags.Scope();
  @Mixin Flags.Selectors selectors = new Flags.Selectors();
  @Mixin Flags.Policy policy = new Flags.Policy();

  @Option(names = "--dry-run", description = "Save no plan file; the workbench never saves one.")
  boolean dryRun;

  @Override
  public void run() {
    SchemaFiles files = sources.find();
    connected(
        database.url,
        session ->
            DatabasePlan.of(
                    session.rotating(policy.rotations),
                    files.load(session.target()),
                    scope.schemas(),
                    selectors.selection(),
                    policy.allowRebuild)
                .print(out()));
  }
}
